package store

import (
	"strings"
	"sync"
	"sync/atomic"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
)

// Dialects is what the store needs to know of the dialects in use.
type Dialects interface {
	Defs() *ods.Registry
	// TypeString and AttrString spell out their argument, with no aliases but the kept ones.
	TypeString(*Type) string
	AttrString(*Attr) string
}

// A Context interns the types, attributes and op names of one module, so equal ones are one pointer.
// It is safe for concurrent use.
type Context struct {
	Dialects Dialects
	// ParseType and ParseAttr read MLIR text. The parser sets them, for the packages that lie below it.
	ParseType func(text string) (*Type, error)
	ParseAttr func(text string) (*Attr, error)

	// Common types and attributes.
	I1, I8, I16, I32, I64, Index, F32, F64, None *Type
	// Unknown is the type of an opaque op's result, or of an argument of its region, that no known op uses.
	Unknown                      *Type
	Unit, True, False, EmptyDict *Attr

	// NoShortcuts makes the parser, the verifier and the printers treat each op in full, and not like an earlier one.
	// Tests set it, and compare the results.
	NoShortcuts bool
	// BytePerBool holds, as keys, the dense elements of i1 that the source has in hex with a byte for each.
	// If there are any, its reader knows no other hex for them.
	BytePerBool sync.Map
	// ListsBools keeps elements of i1 out of hex, which MLIR 22 and 23 read differently. A binary source shows neither way.
	ListsBools bool
	// GenericDialects names the dialects whose ops are printed in generic syntax, since the source's reader may lack them.
	GenericDialects []string
	Spellings       Spellings

	types    internTable[Type]
	attrs    internTable[Attr]
	weak     weakAttrs
	distinct []*Attr // guarded by the lock of attrs

	isUnsettled bool // see Unsettled

	namesLock sync.Mutex
	nameIDs   map[string]*OpName
	names     table[*OpName]
	nameSlots allocator[*OpName]

	bodiesLock sync.Mutex
	bodies     map[*Type]Body

	blobs blobs
}

// NewContext returns a context with nothing but the common types and attributes.
func NewContext(dialects Dialects) *Context {
	c := &Context{Dialects: dialects, nameIDs: map[string]*OpName{}, bodies: map[*Type]Body{}}
	c.types.reset()
	c.attrs.reset()
	c.I1, c.I8, c.I16, c.I32, c.I64 = c.IntType(1), c.IntType(8), c.IntType(16), c.IntType(32), c.IntType(64)
	c.F32, c.F64 = c.FloatType("f32", 32), c.FloatType("f64", 64)
	c.Index = c.Type(&Type{Kind: IndexType})
	c.None = c.Type(&Type{Kind: NoneType})
	c.Unknown = c.Type(&Type{Kind: UnknownType})
	c.Unit = c.Attr(&Attr{Kind: UnitAttr})
	c.True, c.False = c.Int(c.I1, 1), c.Int(c.I1, 0)
	c.EmptyDict = c.Attr(&Attr{Kind: DictAttr})
	return c
}

// Defs returns the definitions in use.
func (c *Context) Defs() *ods.Registry { return c.Dialects.Defs() }

// An OpName is the name of an op, with what is known about ops of that name.
type OpName struct {
	Text    string
	Dialect string
	Def     *ods.Op    // nil if the op is not registered
	Traits  ods.Traits // empty if the op is not registered
	// IsUnregistered is set for a name from Context.UnregisteredName.
	IsUnregistered bool
	// Defaults holds the dictionary of an op that is given no attributes, once that has been built.
	Defaults atomic.Pointer[Attr]
	// Syntax holds what the format interpreter has built for this name in this context.
	Syntax atomic.Value
	id     uint32
	// unregistered is what Context.UnregisteredName returns, once it has been asked.
	unregistered *OpName
	// renamed holds what Context.RenamedName has returned.
	renamed map[ods.Renaming]*OpName
}

// OpName returns the interned name. It takes a lock, so hot paths keep the result.
func (c *Context) OpName(text string) *OpName {
	c.namesLock.Lock()
	name := c.nameIDs[text]
	c.namesLock.Unlock()
	if name != nil {
		return name
	}
	// Decoding a definition is slow, so other workers must not wait for it.
	return c.addOpName(text, c.Defs().Op(text))
}

func (c *Context) addOpName(text string, def *ods.Op) *OpName {
	c.namesLock.Lock()
	defer c.namesLock.Unlock()
	if name := c.nameIDs[text]; name != nil {
		return name
	}
	name := &OpName{Text: text, Def: def, id: c.nameSlots.take(&c.names, 1)}
	name.Dialect, _, _ = strings.Cut(text, ".")
	if name.Def != nil {
		name.Traits = name.Def.Traits
	}
	*c.names.at(name.id) = name
	c.nameIDs[text] = name
	return name
}

// UnregisteredName returns a name with that text that has no definition and no hooks, whatever the dialects say.
func (c *Context) UnregisteredName(text string) *OpName {
	name := c.OpName(text)
	c.namesLock.Lock()
	defer c.namesLock.Unlock()
	if name.unregistered == nil {
		name.unregistered = &OpName{Text: text, Dialect: name.Dialect, IsUnregistered: true, id: c.nameSlots.take(&c.names, 1)}
		*c.names.at(name.unregistered.id) = name.unregistered
	}
	return name.unregistered
}

// ID returns a small number, unique in the context, to index side tables with.
func (n *OpName) ID() uint32 { return n.id }
