package syntax

import (
	"errors"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// ErrUndefined is wrapped by a Verify hook that finds a symbol missing, which no other revision of the op would mend.
var ErrUndefined = errors.New("is not defined")

// A Dialect holds what a dialect keeps in code and not in its definitions. Any field may be nil.
// Its maps are keyed by full names, such as "scf.for", and are built only when the dialect is first used.
type Dialect struct {
	Ops map[string]Op
	// OpsLike gives the hooks of an op that Ops lacks, for families of ops that share them.
	OpsLike    func(*ods.Op) Op
	Types      map[string]Type
	Attrs      map[string]Attr
	Directives map[string]Directive // by the name in custom<...>

	// VerifiesBySignature is set if an op's Verify looks only at its attributes, its types and the symbols that it names, so that
	// one answer serves many ops. Terminators, ops with regions and those with Op.LooksAround may still look anywhere.
	VerifiesBySignature bool

	// TypeAlias and AttrAlias give the name under which the dialect's own type or attribute is written, or "".
	TypeAlias func(*store.Type) string
	AttrAlias func(*store.Attr) string
}

// An Op holds the hooks of one op. Any field may be empty, and the op's definition then decides.
type Op struct {
	// Format is an assembly format that stands in for Parse and Print.
	Format string
	// Parse reads what follows the op's name.
	Parse func(*Reader, *State)
	// Print writes what follows the op's name, with the space ahead of it. The op has been verified.
	// For an op with a store.Signature, the text must follow from that and the op's name, since it is reused.
	Print func(*Writer, store.Op)
	// Fits reports whether Print can express the op; one that it cannot is written in generic syntax.
	Fits func(store.Op) bool
	// FitsBySignature is set if Fits looks only at the op's attributes and types, and not at which values its operands are.
	FitsBySignature bool
	// Swallows reports whether Parse would go on into a token behind what Print writes, because the op lacks an optional last
	// part. The token is "loc", the name of the next op, or only the first byte of anything else.
	Swallows func(op store.Op, token string) bool

	// Verify checks what the definition cannot say, and all that Print relies on. The definition's checks have passed.
	Verify func(store.Op) error
	// LooksAround makes the op an exception to Dialect.VerifiesBySignature.
	LooksAround bool
	// Infer gives the result types of an op whose inference is not derived from its definition.
	Infer func(ctx *store.Context, operands []*store.Type, attrs *store.Attr) ([]*store.Type, error)
	// Complete adds what an op that is created with no regions implies, such as a hidden body.
	Complete func(*store.Editor, *store.OpState) error
	// Effects is for an op whose definition says ods.EffectsComputed.
	Effects func(store.Op) ods.Effects
	// SuccessorOperands gives the operands that are passed to the last arguments of successor i.
	SuccessorOperands func(op store.Op, i int) store.Range

	// GenericAttrs gives the dictionary that generic syntax shows, where upstream adds something that the op implies.
	GenericAttrs func(store.Op) *store.Attr
	// Names suggests names, such as "cst", for the op's results and for the arguments of its regions' blocks.
	Names func(op store.Op, name func(store.Value, string))
	// NewNames makes a Names for each HookCache, which may remember what it has seen of the IR being printed.
	NewNames func() func(op store.Op, name func(store.Value, string))
}

// A Type holds the syntax of a dialect's type after its mnemonic.
type Type struct {
	Format string
	Parse  func(*Reader) *store.Type
	Print  func(*Writer, *store.Type)
}

// An Attr holds the syntax of a dialect's attribute after its mnemonic.
type Attr struct {
	Format string
	// Parse gets the type that is written after the attribute or implied by its place, or nil.
	Parse func(*Reader, *store.Type) *store.Attr
	Print func(*Writer, *store.Attr)
	// Params holds, by name, the syntax of parameters that have their own inside a declarative format.
	Params map[string]Directive
}

// A Directive is the code behind custom<Name>(...) in an assembly format. It gets a Slot for each argument.
type Directive struct {
	Parse func(r *Reader, args []*Slot)
	// Print gets no op in the format of a type or attribute.
	Print func(w *Writer, op store.Op, args []*Slot)
	// Fits reports whether Print can express the arguments of an op. It may be nil.
	Fits func(args []*Slot) bool
}

// A Slot is one argument of a directive. Parse fills in the field for its kind, and Print reads it.
// An argument in ref(...) is already filled in when Parse runs.
type Slot struct {
	Operands []Operand   // $operands, for Parse
	Values   store.Range // $operands, for Print
	// Sizes splits the operands or types of a variadic of variadics, in both directions.
	Sizes      []int
	Types      []*store.Type     // type($x)
	Attr       *store.Attr       // $attribute or $parameter; nil if absent
	Entries    []store.NamedAttr // attr-dict
	Regions    []store.Region
	Successors []store.Block
	Text       string // a C++ string argument, as written
}
