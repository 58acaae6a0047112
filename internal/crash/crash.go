// Package crash keeps a bug in this program from ending more than the work that ran into it.
// A panic on a worker is carried to the goroutine that waits for it, where it can be recovered like any other.
package crash

import (
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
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

// A Group is like a sync.WaitGroup, but a panic in one of its goroutines comes out of Wait.
type Group struct {
	running sync.WaitGroup
	first   atomic.Pointer[Error]
}

// Go runs work on a new goroutine.
func (g *Group) Go(work func()) {
	g.running.Go(func() {
		if fault := Catch(work); fault != nil {
			g.first.CompareAndSwap(nil, fault)
		}
	})
}

// Wait returns once all the work has ended.
func (g *Group) Wait() {
	g.running.Wait()
	if fault := g.first.Load(); fault != nil {
		panic(fault)
	}
}
