// Package crash keeps a bug in this program from ending more than the work that ran into it.
package crash

import (
	"fmt"
	"runtime/debug"
)

// An Error is a panic that was not meant to happen.
type Error struct {
	cause any
	stack []byte
}

// Error returns the cause, and the stack of the goroutine that panicked.
func (e *Error) Error() string {
	return fmt.Sprintf("internal fault: %v\nThis is a bug in mlir-rewrite. Please report it, with the input and this trace:\n%s", e.cause, e.stack)
}

// Catch runs work, and returns its panic if it has one.
func Catch(work func()) (fault *Error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true)) // a mapped input may be cut short while it is read
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *Error:
			fault = cause
		default:
			fault = &Error{cause, debug.Stack()}
		}
	}()
	work()
	return nil
}
