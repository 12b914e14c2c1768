package dataset

import (
	"bufio"
	"bytes"
	"io"
)

// PlainText returns any file of text as a table's would be read: in UTF-8, with
// no byte-order mark, and with LF after each line.
func PlainText(r io.Reader) (text []byte, err error) {
	lines := lineScanner(bufio.NewReaderSize(r, bufferBytes))
	for lines.Scan() {
		text = append(append(text, lines.Bytes()...), '\n')
	}
	return bytes.TrimPrefix(text, []byte("\ufeff")), scanError(lines)
}
