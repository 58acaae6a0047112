// Package omp holds what the omp dialect keeps in code and not in its definitions.
package omp

import (
	"fmt"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	return &syntax.Dialect{
		Ops: map[string]syntax.Op{
			"omp.canonical_loop":   {Parse: parseCanonicalLoop, Print: printCanonicalLoop, Fits: fitsCanonicalLoop, NewNames: withPositions(positions.nameCounter)},
			"omp.loop_nest":        {Parse: parseLoopNest, Print: printLoopNest, Fits: fitsLoopNest},
			"omp.new_cli":          {NewNames: withPositions(positions.nameHandle)},
			"omp.target_allocmem":  {Parse: parseAllocMem, Print: printAllocMem, Fits: fitsAllocMem},
			"omp.unroll_heuristic": {Parse: parseUnroll, Print: printUnroll},
		},
		OpsLike: withCaseClasses,
		Directives: map[string]syntax.Directive{
			"AlignedClause":        {Parse: parseAligned, Print: printAligned, Fits: hasAttrForEach},
			"AllocateAndAllocator": {Parse: parseAllocate, Print: printAllocate, Fits: hasValueForEach},
			"Copyprivate":          {Parse: parseCopyprivate, Print: printCopyprivate, Fits: hasAttrForEach},
			"DependVarList":        {Parse: parseDepend, Print: printDepend, Fits: hasAttrForEach},
			"LinearClause":         {Parse: parseLinear, Print: printLinear, Fits: hasValueForEach},

			"ClauseAttr":          {Parse: parseCase, Print: printCase},
			"GrainsizeClause":     granularity("omp.grainsizetype"),
			"NumTasksClause":      granularity("omp.numtaskstype"),
			"OrderClause":         {Parse: parseOrder, Print: printOrder, Fits: fitsOrder},
			"ScheduleClause":      {Parse: parseSchedule, Print: printSchedule, Fits: fitsSchedule},
			"SynchronizationHint": {Parse: parseHint, Print: printHint, Fits: fitsHint},

			"CaptureType":       {Parse: parseCapture, Print: printCase},
			"MapClause":         {Parse: parseMapFlags, Print: printMapFlags},
			"MembersIndex":      {Parse: parseMembers, Print: printMembers, Fits: fitsMembers},
			"LoopTransformClis": {Parse: parseHandles, Print: printHandles, Fits: fitsHandles},

			"InReductionPrivateReductionRegion": regionAfter(reducing("in_reduction"), private, reduction),
			"InReductionPrivateRegion":          regionAfter(reducing("in_reduction"), private),
			"PrivateReductionRegion":            regionAfter(private, reduction),
			"PrivateRegion":                     regionAfter(private),
			"TargetOpRegion":                    regionAfter(plain("has_device_addr"), plain("host_eval"), reducing("in_reduction"), plain("map_entries"), mappedPrivate),
			"TaskReductionRegion":               regionAfter(reducing("task_reduction")),
			"UseDeviceAddrUseDevicePtrRegion":   regionAfter(plain("use_device_addr"), plain("use_device_ptr")),
		},
	}
}

// withCaseClasses passes custom<ClauseAttr> the name of the attribute to read, which C++ gets from the argument's type.
func withCaseClasses(def *ods.Op) (hooks syntax.Op) {
	if len(def.Formats) != 1 || !strings.Contains(def.Formats[0], "custom<ClauseAttr>") {
		return hooks
	}
	hooks.Format = def.Formats[0]
	for _, attr := range def.Attrs {
		if attr.Constraint != nil {
			call := "custom<ClauseAttr>($" + attr.Name
			hooks.Format = strings.Replace(hooks.Format, call+")", fmt.Sprintf("%s, %q)", call, attr.Constraint.Class), 1)
		}
	}
	return hooks
}
