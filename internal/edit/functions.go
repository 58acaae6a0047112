package edit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
)

const (
	funcOp       = "func.func"
	functionType = "function_type"
)

var errNoName = errors.New("a function needs a name")

// newFunction returns a private function that is in no block.
func (b *Builder) newFunction(name string, signature *store.Type, body store.Region) store.Op {
	ctx := signature.Context()
	attrs := ctx.Dict([]store.NamedAttr{
		{Name: store.SymbolName, Value: ctx.String(name)},
		{Name: "sym_visibility", Value: ctx.String("private")},
		{Name: functionType, Value: ctx.TypeAttr(signature)},
	})
	return b.editor.Create(&store.OpState{Name: ctx.OpName(funcOp), Attrs: attrs, Regions: []store.Region{body}, Span: b.root.Span(), LocOf: b.root})
}

// DeclareFunction makes sure that the symbol table around a point has a function with that name and type.
func (b *Builder) DeclareFunction(at store.Point, name string, signature *store.Type) error {
	if name == "" {
		return errNoName
	}
	if signature.Kind != store.FunctionType {
		return fmt.Errorf("expected a function type, but found '%s'", signature.Brief())
	}
	found, err := b.findOrAdd(at.Block.Parent(),
		func(t *table) symbol { return t.find(name) },
		func(*table) store.Op { return b.newFunction(name, signature, b.editor.NewRegion()) })
	switch {
	case err != nil:
		return err
	case found.signature == nil:
		return fmt.Errorf("the name '%s' is taken by a '%s'", name, found.op.Name().Text)
	case found.signature != signature:
		return fmt.Errorf("the function '%s' has the type '%s', and not '%s'", name, found.signature.Brief(), signature.Brief())
	}
	return nil
}

// Outline copies ops into a function that returns the results of the last. It returns the function's name, and the values
// that a call must pass. Equal bodies under one name share a function.
func (b *Builder) Outline(listed []store.Op, name string) (string, []store.Value, error) {
	if len(listed) == 0 {
		return "", nil, errors.New("there are no ops to outline")
	}
	if name == "" {
		return "", nil, errNoName
	}
	ops, last := Outermost(listed), listed[len(listed)-1]
	for !slices.Contains(ops, last) { // it stays inside an op of the list
		last = last.Parent()
	}
	if err := CheckEach(ops, b.checkOutlining); err != nil {
		return "", nil, err
	}
	body, inputs := keyOfBody(ops, last)
	key := bodyKey{name, body}
	find := func(t *table) symbol {
		if s := t.byBody[key]; t.stillHas(s) {
			return s
		}
		return symbol{}
	}
	found, err := b.findOrAdd(last.Parent(), find, func(t *table) store.Op {
		function := b.copyIntoFunction(t.freeName(name), ops, last, inputs)
		t.byBody[key] = symbolOf(function)
		b.functions.all.outlined[function] = true
		return function
	})
	if err == nil && found.op.Contains(last) {
		err = fmt.Errorf("the ops are the copies in '%s', which would call itself; add 'not isOutlined(root)' to the match", found.name)
	}
	return found.name, inputs, err
}

func (b *Builder) checkOutlining(op store.Op) error {
	if op.HasTrait(ods.IsTerminator) || op.NumSuccessors() > 0 {
		return fmt.Errorf("'%s' ends its block, so it cannot be outlined", op.Name().Text)
	}
	return b.checkCopy(op, 0)
}

func (b *Builder) copyIntoFunction(name string, ops []store.Op, last store.Op, inputs []store.Value) store.Op {
	ctx := last.Context()
	signature := ctx.FunctionType(mapped.Slice(inputs, store.Value.Type), last.Results().Types())
	region, block := b.editor.NewRegion(), b.editor.NewBlock(signature.Inputs)
	b.editor.AppendBlock(region, block)
	copies := b.editor.CloneInto(block, ops, inputs)
	results := copies[slices.Index(ops, last)].Results().AppendTo(nil)
	b.editor.Append(block, &store.OpState{Name: ctx.OpName("func.return"), Operands: results, Span: last.Span(), LocOf: last})
	return b.newFunction(name, signature, region)
}
