package main

import (
	"bytes"
	"cmp"
	"io"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/mlirrewrite/mlir-rewrite/internal/report"
)

// A job is the work on one input. What it has to say is held until the jobs before it have spoken.
type job struct {
	*command
	input
	// out takes what goes to standard output or to the -o file.
	out      io.Writer
	held     bytes.Buffer
	messages bytes.Buffer

	counts []int // how often each pattern fired
	failed bool
	done   chan struct{}
}

func (c *command) runInputs(inputs []input) error {
	counts := make([]int, len(c.engine.Patterns()))
	err := c.writeOutput(inputs, func(out io.Writer) error {
		if len(inputs) == 1 {
			return c.runAlone(inputs[0], out, counts)
		}
		return c.runJobs(inputs, out, counts)
	})
	messages := c.errStyle.To(c.stderr)
	if c.stats {
		messages.Stats(c.engine.Patterns(), counts)
	}
	if c.timing {
		c.times.report(messages)
	}
	return err
}

// runAlone works on the only input, whose result need not be held back. Waking other threads would slow a small run.
func (c *command) runAlone(in input, out io.Writer, counts []int) error {
	j := &job{command: c, input: in, out: out}
	j.run()
	return j.finish(counts)
}

// finish passes on the job's messages and adds up its counts.
func (j *job) finish(counts []int) error {
	_, _ = j.messages.WriteTo(j.stderr)
	for i, n := range j.counts {
		counts[i] += n
	}
	if j.failed {
		return errReported
	}
	return nil
}

// runJobs works on several inputs at once, and passes on their results in order.
func (c *command) runJobs(inputs []input, out io.Writer, counts []int) error {
	if len(inputs) > c.workers {
		// Small files keep the live heap so small that the collector would run all the time. This is never touched.
		const ballast = 24 << 20
		defer runtime.KeepAlive(make([]byte, ballast))
	}
	// A few jobs may run ahead of a slow one, but not so many that memory grows with the number of files.
	const jobsAhead = 8
	queue := make(chan *job, jobsAhead*c.workers)
	var stopped atomic.Bool
	go func() {
		defer close(queue)
		var workers errgroup.Group
		workers.SetLimit(c.workers)
		for i := 0; i < len(inputs) && !stopped.Load(); i++ {
			j := &job{command: c, input: inputs[i], done: make(chan struct{})}
			j.out = &j.held
			queue <- j
			workers.Go(func() error {
				defer close(j.done)
				j.run()
				return nil
			})
		}
	}()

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
