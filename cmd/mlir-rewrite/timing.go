package main

import (
	"sync/atomic"
	"time"

	"github.com/mlirrewrite/mlir-rewrite/cmd/mlir-rewrite/internal/report"
)

type phase int

const (
	phaseCompile phase = iota
	phaseParse
	phaseRewrite
	phaseVerify
	phasePrint
	numPhases
)

// phaseTimes adds up each phase over all inputs.
type phaseTimes [numPhases]atomic.Int64

func (t *phaseTimes) add(p phase, d time.Duration) { t[p].Add(int64(d)) }

func (t *phaseTimes) since(p phase, start time.Time) { t.add(p, time.Since(start)) }

func (t *phaseTimes) report(to report.Printer) {
	for p, name := range [numPhases]string{"compile", "parse", "rewrite", "verify", "print"} {
		to.Timing(name, time.Duration(t[p].Load()))
	}
}
