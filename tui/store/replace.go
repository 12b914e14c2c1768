//go:build !windows

package store

import (
	"errors"
	"io"
	"io/fs"

	"github.com/google/renameio/v2"
)

// replaceFile puts a new file in a path's place, once it is whole.
func replaceFile(path string, mode fs.FileMode, fill func(io.Writer) error) error {
	file, err := renameio.NewPendingFile(path, renameio.WithPermissions(mode), renameio.WithExistingPermissions())
	if err != nil {
		return err
	}
	if err = fill(file); err == nil {
		err = file.CloseAtomicallyReplace()
	}
	return errors.Join(err, file.Cleanup())
}
