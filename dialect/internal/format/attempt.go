package format

import (
	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// An attempt is the outcome of reading with one of several formats.
type attempt struct {
	end   int // of the last token that was read
	fault *diag.Error
}

// try runs read, and goes back to where it was if that fails.
func try(r *syntax.Reader, read func()) (a attempt) {
	a.fault = r.Try(func() {
		defer func() { a.end = r.End() }()
		read()
	})
	return a
}

// beats reports whether a got further than b, or as far and without b's fault.
func (a attempt) beats(b attempt) bool {
	return a.end > b.end || a.end == b.end && a.fault == nil && b.fault != nil
}
