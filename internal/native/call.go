package native

import (
	"context"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/parts"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// A Call is one worker's current call of a native. Its fields are private because the public API is declared over it.
type Call struct {
	run           context.Context
	module        *store.Module
	native        *Native
	args, results []Handle
	builder       *edit.Builder // nil in a match
	effects       edit.Effects
	explains      bool
	parts         *parts.Reader
	lists         lists
	traits        map[string]ods.Trait
	functions     *edit.Functions

	// These tell why the call failed.
	reason    string
	undecided bool
	unread    store.Op // see Undecidedf
	err       error

	warnings diag.List
	warned   map[string]bool // their reasons
}

// Module returns the module that is being matched or rewritten.
func (c *Call) Module() *store.Module { return c.module }

// RunContext returns what tells a slow native that the run has been cancelled.
func (c *Call) RunContext() context.Context { return c.run }

// Context returns the context in which to make types and attributes.
func (c *Call) Context() *store.Context { return c.module.Context }

// Builder returns the means to edit the IR, and nil in a match.
func (c *Call) Builder() *edit.Builder { return c.builder }

// Effects returns what tells the worker of the memory effects of ops.
func (c *Call) Effects() *edit.Effects { return &c.effects }

// Parts returns the means to take types and attributes apart, and to build them.
func (c *Call) Parts() *parts.Reader { return c.parts }

// Functions returns what the run knows of the functions that it has added. It is nil where patterns are only matched.
func (c *Call) Functions() *edit.Functions { return c.functions }

// SetFunctions sets what Functions returns.
func (c *Call) SetFunctions(f *edit.Functions) { c.functions = f }

// HasTrait reports whether an op, which has a definition, has a trait or an interface. It aborts if that does not tell.
func (c *Call) HasTrait(op store.Op, name string) bool {
	trait, ok := c.traits[name]
	if !ok {
		trait = c.Context().Defs().Trait(name)
		c.traits[name] = trait
	}
	has, err := trait.Of(op.Name().Def)
	if err != nil {
		return c.Abort(err)
	}
	return has
}

// Arg returns argument i, for a native that serves several kinds.
func (c *Call) Arg(i int) *Handle { return &c.args[i] }

// Attr returns argument i.
func (c *Call) Attr(i int) *store.Attr { return c.args[i].Attr }

// Type returns argument i.
func (c *Call) Type(i int) *store.Type { return c.args[i].Type }

// Types returns argument i.
func (c *Call) Types(i int) []*store.Type { return c.args[i].Types }

// Value returns argument i.
func (c *Call) Value(i int) store.Value { return c.args[i].Value }

// Values returns argument i.
func (c *Call) Values(i int) []store.Value { return c.args[i].Values }

// Op returns argument i.
func (c *Call) Op(i int) store.Op { return c.args[i].Op }

// Ops returns argument i.
func (c *Call) Ops(i int) []store.Op { return c.args[i].Ops }

// Region returns argument i.
func (c *Call) Region(i int) store.Region { return c.args[i].Region }

// Block returns argument i.
func (c *Call) Block(i int) store.Block { return c.args[i].Block }

// NumResults returns the number of results.
func (c *Call) NumResults() int { return len(c.results) }

// Result returns result i, to be filled in. Its slices start empty with room to spare, so appending seldom allocates.
func (c *Call) Result(i int) *Handle { return &c.results[i] }

// ReturnAttr sets the first result and returns true. A nil attribute is the absent one.
func (c *Call) ReturnAttr(a *store.Attr) bool {
	c.results[0].Attr = a
	return true
}

// ReturnType sets the first result, and reports whether there is a type.
func (c *Call) ReturnType(t *store.Type) bool {
	c.results[0].Type = t
	return t != nil
}

// ReturnValues copies values to the first result and returns true.
func (c *Call) ReturnValues(values []store.Value) bool {
	c.results[0].Values = append(c.results[0].Values[:0], values...)
	return true
}

// ReturnRange copies values to the first result and returns true.
func (c *Call) ReturnRange(values store.Range) bool {
	c.results[0].Values = values.AppendTo(c.results[0].Values[:0])
	return true
}

// ReturnOp sets the first result, and reports whether it exists.
func (c *Call) ReturnOp(op store.Op) bool {
	c.results[0].Op = op
	return op.Exists()
}

// ReturnRegion sets the first result, and reports whether it exists.
func (c *Call) ReturnRegion(r store.Region) bool {
	c.results[0].Region = r
	return r.Exists()
}

// ReturnBlock sets the first result, and reports whether it exists.
func (c *Call) ReturnBlock(b store.Block) bool {
	c.results[0].Block = b
	return b.Exists()
}

// Failf says why the native fails, and returns false. The text is formatted only if someone will read it:
// in a rewrite, or when a match is being explained.
func (c *Call) Failf(format string, args ...any) bool {
	if c.explains || c.builder != nil {
		c.reason = sprintBriefly(format, args)
	}
	return false
}

// Undecidedf fails because the native cannot read its argument, so that "not" does not hold either. unread is the op
// that it could not read, if any. The reason is given in a warning, once for each text.
func (c *Call) Undecidedf(unread store.Op, format string, args ...any) bool {
	c.reason = sprintBriefly(format, args)
	c.undecided = true
	c.unread = unread
	return false
}

// TypeUnknown is Undecidedf for the type of an opaque op's result.
func (c *Call) TypeUnknown() bool {
	return c.Undecidedf(store.Op{}, "a value comes from an op in an unknown syntax, so its type is not known")
}

// sprintBriefly does not write out large types and attributes, whose text may be far longer than the input.
func sprintBriefly(format string, args []any) string {
	brief := slices.Clone(args)
	for i, arg := range args {
		if large, ok := arg.(interface{ Brief() string }); ok {
			brief[i] = large.Brief()
		}
	}
	return fmt.Sprintf(format, brief...)
}

// Check returns true if err is nil, and otherwise fails with it as the reason.
func (c *Call) Check(err error) bool { return err == nil || c.Failf("%v", err) }

// Abort stops the whole run with an error, even from a match or under "not", and returns false.
func (c *Call) Abort(err error) bool {
	c.err = err
	return false
}
