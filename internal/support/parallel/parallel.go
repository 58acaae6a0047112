// Package parallel shares work among goroutines. A panic in one of them comes out of the call that waits for it.
package parallel

import (
	"sync"
	"sync/atomic"

	"github.com/mlirrewrite/mlir-rewrite/internal/support/crash"
)

// Each runs the jobs from 0 up to count on at most so many workers, the first of which is the caller. Jobs start in order.
func Each(count, workers int, job func(worker, index int)) {
	Until(count, workers, func(worker, index int) bool {
		job(worker, index)
		return false
	})
}

// Until is like Each, but starts no more jobs once one has said to stop. All those before that one are finished.
func Until(count, workers int, job func(worker, index int) (stop bool)) {
	var next atomic.Int64
	work := func(worker int) {
		for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
			if job(worker, i) {
				next.Store(int64(count))
			}
		}
	}
	var group Group
	for worker := 1; worker < min(workers, count); worker++ {
		group.Go(func() { work(worker) })
	}
	group.run(func() { work(0) })
	group.Wait()
}

// Ordered is like Each. In a job, awaitTurn returns once all the jobs before it have ended.
func Ordered(count, workers int, job func(worker, index int, awaitTurn func())) {
	turns := make([]chan struct{}, count+1)
	for i := range turns {
		turns[i] = make(chan struct{})
	}
	close(turns[0])
	Each(count, workers, func(worker, i int) {
		// The turn passes on after a panic too, or the other jobs would wait for ever.
		defer func() {
			<-turns[i]
			close(turns[i+1])
		}()
		job(worker, i, func() { <-turns[i] })
	})
}

// A Group is like a sync.WaitGroup, but a panic in one of its goroutines comes out of Wait.
type Group struct {
	running sync.WaitGroup
	first   atomic.Pointer[crash.Error]
}

// Go runs work on a new goroutine.
func (g *Group) Go(work func()) { g.running.Go(func() { g.run(work) }) }

func (g *Group) run(work func()) {
	if fault := crash.Catch(work); fault != nil {
		g.first.CompareAndSwap(nil, fault)
	}
}

// Wait returns once all the work has ended.
func (g *Group) Wait() {
	g.running.Wait()
	if fault := g.first.Load(); fault != nil {
		panic(fault)
	}
}
