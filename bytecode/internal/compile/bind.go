package compile

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/patterns"
)

// A fault identifies a message, which the variants of a pattern and its inlined calls would otherwise repeat.
type fault struct {
	pattern *pattern.Pattern
	span    diag.Span
}

func (c *compiler) report(key fault, e *diag.Error) {
	if !c.reported[key] {
		c.reported[key] = true
		c.faults = append(c.faults, e)
	}
}

func (c *compiler) bindCalls(v *pattern.Variant) {
	for _, n := range v.Nodes() {
		if n.Form != pattern.FormCall || n.InMatch && n.IsIdentity() {
			continue
		}
		section := native.InRewrite
		if n.InMatch {
			section = native.InMatch
		}
		c.bind(v.Pattern, n, section)
		c.checkLiterals(v.Pattern, n)
	}
}

func (c *compiler) bind(p *pattern.Pattern, call *pattern.Node, section native.Section) {
	declared := call.Native
	k, isBound := c.nativeIndex[declared]
	if isBound && c.Natives[k].Section&section != 0 {
		return
	}
	candidates, isStandard := c.candidates(declared)
	chosen := choose(candidates, call, section)
	if chosen == nil {
		c.report(fault{p, call.Span}, unbound(p, call, section, candidates))
		return
	}
	if isStandard && declared.HasCode {
		c.report(fault{span: declared.Span}, diag.Warningf(declared.Span,
			"the C++ body of '%s' is never run; the standard native '%s' stands in for it", declared.Name, chosen.Name))
	}
	// Calls of one signature share an index, so that patterns can share the call.
	signature := chosen.String() + string(rune('0'+chosen.Section))
	k, isBound = c.bound[signature]
	if !isBound || declared.Constraint != nil {
		k = uint32(len(c.Natives))
		c.bound[signature], c.Natives = k, append(c.Natives, chosen)
	}
	c.nativeIndex[declared] = k
	c.Bindings[declared] = c.Natives[k]
	c.SeesOutside = c.SeesOutside || chosen.SeesOutside
	c.AddsFunctions = c.AddsFunctions || chosen.AddsFunctions
}

// candidates returns the signatures that a declaration may bind to.
func (c *compiler) candidates(declared *pattern.Native) (found []native.Native, isStandard bool) {
	for _, n := range c.natives {
		if n.Name == declared.Name {
			found = append(found, n)
		}
	}
	if len(found) > 0 {
		return found, false
	}
	if declared.Constraint == nil && declared.Interface == "" && declared.Name != "" {
		library := (*native.LibraryHandle)(patterns.Standard()).Library()
		if found := library[strings.ToLower(declared.Name[:1])+declared.Name[1:]]; len(found) > 0 {
			return found, true
		}
	}
	return c.definedConstraint(declared), false
}

// choose returns the signature with exactly the declared kinds. A call with no declaration of its own may also pass an
// element for a range.
func choose(candidates []native.Native, call *pattern.Node, section native.Section) *native.Native {
	declared := call.Native
	isDeclared := declared.Span != call.Span && !strings.HasPrefix(declared.Name, pattern.BuiltinPrefix)
	var converted *native.Native
	for i := range candidates {
		n := &candidates[i]
		if n.Section&section == 0 || !slices.Equal(n.Results, declared.Results) {
			continue
		}
		if slices.Equal(n.Params, declared.Params) {
			return n
		}
		if converted == nil && !isDeclared && slices.EqualFunc(n.Params, declared.Params, accepts) {
			converted = n
		}
	}
	return converted
}

func accepts(param, arg pattern.Kind) bool { return param == arg || param.Element() == arg }

func unbound(p *pattern.Pattern, call *pattern.Node, section native.Section, candidates []native.Native) *diag.Error {
	declared := call.Native
	e := diag.Errorf(call.Span, "%s calls the native '%s', which nothing implements", p, declared.Name)
	if len(candidates) > 0 {
		e.Message += " as " + describe(declared.Name, declared.Params, declared.Results, section)
	}
	if declared.HasCode {
		e = e.Note(declared.Span, "it is declared here, with a C++ body, which is never run")
	} else if declared.Span != call.Span && declared.Span.Source != nil {
		e = e.Note(declared.Span, "it is declared here")
	}
	for _, n := range candidates {
		e = e.Note(diag.Span{}, "there is %s", describe(n.Name, n.Params, n.Results, n.Section))
	}
	return e
}

func describe(name string, params, results []pattern.Kind, section native.Section) string {
	keyword := map[native.Section]string{native.InMatch: "Constraint ", native.InRewrite: "Rewrite "}[section]
	return keyword + native.Signature(name, params, results)
}
