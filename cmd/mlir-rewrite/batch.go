package main

import (
	"cmp"
	"io"
	"sync/atomic"

	"github.com/mlirrewrite/mlir-rewrite/cmd/mlir-rewrite/internal/report"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

func (c *command) runInputs(inputs []input) error {
	counts := make([]int, len(c.engine.Patterns()))
	err := c.writeOutput(inputs, func(out io.Writer) error {
		if len(inputs) == 1 {
			return c.runAlone(inputs[0], out, counts)
		}
		return c.runJobs(inputs, out, counts)
	})
	c.reportTotals(c.engine.Patterns(), counts)
	return err
}

func (c *command) reportTotals(patterns []rewrite.Pattern, counts []int) {
	messages := c.errStyle.To(c.stderr)
	if c.stats {
		messages.Stats(patterns, counts)
	}
	if c.timing {
		c.times.report(messages)
	}
	c.reportValidation()
}

// runAlone works on the only input, whose result need not be held back. Waking other threads would slow a small run.
func (c *command) runAlone(in input, out io.Writer, counts []int) error {
	j := &job{command: c, input: in, out: out}
	j.run()
	return j.finish(counts)
}

// runJobs works on several inputs at once, and passes on their results in order.
func (c *command) runJobs(inputs []input, out io.Writer, counts []int) error {
	// A few jobs may run ahead of a slow one, but not so many that memory grows with the number of files.
	const jobsAhead = 8
	workers := min(c.workers, len(inputs))
	queue, unstarted := make(chan *job, jobsAhead*workers), make(chan *job, jobsAhead*workers)
	var stopped atomic.Bool
	go func() {
		defer close(queue)
		defer close(unstarted)
		for i := 0; i < len(inputs) && !stopped.Load(); i++ {
			j := &job{command: c, input: inputs[i], done: make(chan struct{})}
			j.out = &j.held
			queue <- j
			unstarted <- j
		}
	}()
	// A goroutine for each job would spend a tenth of its time growing its stack.
	for range workers {
		go func() {
			for j := range unstarted {
				j.run()
				close(j.done)
			}
		}()
	}

	progress := report.NewProgress(c.stderr, len(inputs), c.json)
	defer progress.Clear()
	var fault, broken error
	for j := range queue {
		<-j.done
		if j.messages.Len()+j.held.Len() > 0 {
			progress.Clear()
		}
		fault = cmp.Or(j.finish(counts), fault)
		if _, err := j.held.WriteTo(out); err != nil {
			broken = err
			stopped.Store(true)
		}
		progress.Step()
	}
	return cmp.Or(broken, fault)
}
