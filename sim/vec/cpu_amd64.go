//go:build !purego

package vec

import "golang.org/x/sys/cpu"

// hasAVX2 is read by the assembly, which hands a call over to the kernel's twin
// when it is false or a length is wrong. Deciding there saves a Go call frame,
// which is a tenth of the smallest network's step.
var hasAVX2 = cpu.X86.HasAVX2 //nolint:unused // the linter does not read assembly
