package syntax

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// A Writer writes MLIR text. Its methods write no space ahead of their text unless they say so.
type Writer struct {
	// Buf holds the text that has not been sent on yet. Only writing a region or a large attribute sends any.
	Buf []byte
	Speller
	Ctx *store.Context
	// DeclaredNames holds the names that the source gives the arguments of the function at hand, if that has no body.
	DeclaredNames []string
	// EntryOrder, if it is set, orders the entries of dictionaries, which are otherwise written by name.
	EntryOrder func(a, b store.NamedAttr) int

	open []*store.Type // the identified types whose bodies are being written
}

// Speller is the part of writing that needs the printer's aliases, names and indentation.
type Speller interface {
	// Type writes a type, or its alias.
	Type(*store.Type)
	// Attr writes an attribute with its type, or its alias.
	Attr(*store.Attr)
	// AttrEliding is like Attr, and may leave out the ": type".
	AttrEliding(*store.Attr, Elision)
	// TypeBody writes what follows the mnemonic of a dialect's type.
	TypeBody(*store.Type)
	// AttrBody writes what follows the mnemonic of a dialect's attribute.
	AttrBody(*store.Attr)
	// StrippedType writes the alias of a dialect's type, or else its body, or if that is empty the whole type.
	StrippedType(*store.Type)
	// StrippedAttr is like StrippedType.
	StrippedAttr(*store.Attr)
	// DistinctNumber returns the number under which a distinct attribute is written.
	DistinctNumber(*store.Attr) int
	// UseResource notes that the output refers to a blob of the dialect, which must then be written too.
	UseResource(dialect, key string)

	// Value writes a value's name.
	Value(store.Value)
	// Successor writes a block's label.
	Successor(store.Block)
	// Region writes { ... }.
	Region(store.Region, RegionStyle)
	// ArgLoc writes a space and the location of a block argument, if locations are being written.
	ArgLoc(store.Value)
	// Shadow names the entry arguments of an isolated region after the values outside that they stand for.
	Shadow(store.Region, store.Range)
	// NestedOp writes an op with no result names, in its custom syntax if it has one.
	NestedOp(store.Op)
	// Newline starts a line at the op's indentation, and Indent changes that by some levels.
	Newline()
	Indent(levels int)
}

// Elision says when the type of an attribute is left out.
type Elision uint8

// The elisions.
const (
	ElideNever   Elision = iota
	ElideDefault         // i64 and f64, as in an array
	ElideAlways
)

// RegionStyle says what the op's syntax leaves out of a region, or adds.
type RegionStyle uint8

// The zero style writes the entry block's label only if it has arguments, and every terminator.
const (
	// HideEntryArgs is for an op that has written them itself.
	HideEntryArgs RegionStyle = 1 << iota
	// HideTerminators leaves out the last op of each block if that is a terminator.
	HideTerminators
	// LabelEmptyEntry tells an entry block with no ops from no block at all.
	LabelEmptyEntry
)

// Text writes the texts as they are.
func (w *Writer) Text(texts ...string) {
	for _, text := range texts {
		w.Buf = append(w.Buf, text...)
	}
}

// Byte writes one byte.
func (w *Writer) Byte(c byte) { w.Buf = append(w.Buf, c) }

// Int writes an integer.
func (w *Writer) Int(value int64) { w.Buf = strconv.AppendInt(w.Buf, value, 10) }

// Uint writes an unsigned integer.
func (w *Writer) Uint(value uint64) { w.Buf = strconv.AppendUint(w.Buf, value, 10) }

// Quoted writes a string literal.
func (w *Writer) Quoted(text string) { w.Buf = AppendQuoted(w.Buf, text) }

// KeywordOrQuoted writes text bare if it can be, and otherwise as a string literal.
func (w *Writer) KeywordOrQuoted(text string) {
	if IsIdentifier(text) {
		w.Text(text)
	} else {
		w.Quoted(text)
	}
}

// SymbolName writes @name.
func (w *Writer) SymbolName(name string) {
	w.Byte('@')
	w.KeywordOrQuoted(name)
}

// List writes n items separated by commas.
func (w *Writer) List(n int, item func(i int)) {
	for i := range n {
		if i > 0 {
			w.Buf = append(w.Buf, ',', ' ')
		}
		item(i)
	}
}

// Ints writes integers separated by commas.
func (w *Writer) Ints(values []int64) { w.List(len(values), func(i int) { w.Int(values[i]) }) }

// Types writes types separated by commas.
func (w *Writer) Types(types []*store.Type) { w.List(len(types), func(i int) { w.Type(types[i]) }) }

// Values writes names separated by commas.
func (w *Writer) Values(values store.Range) {
	w.List(values.Len(), func(i int) { w.Value(values.At(i)) })
}

// ValuesIn writes Values between two brackets such as "[]".
func (w *Writer) ValuesIn(brackets string, values store.Range) {
	w.Byte(brackets[0])
	w.Values(values)
	w.Byte(brackets[1])
}

// TypesOf writes the values' types separated by commas.
func (w *Writer) TypesOf(values store.Range) {
	w.List(values.Len(), func(i int) { w.Type(values.At(i).Type()) })
}

// TypedValues writes "%a, %b : t, u", or nothing.
func (w *Writer) TypedValues(values store.Range) {
	if values.Len() > 0 {
		w.Values(values)
		w.Text(" : ")
		w.TypesOf(values)
	}
}

// ColonType writes " : type".
func (w *Writer) ColonType(t *store.Type) {
	w.Text(" : ")
	w.Type(t)
}

// ResultTypes writes one type, or "(types)".
func (w *Writer) ResultTypes(types []*store.Type) {
	if len(types) == 1 && types[0].Kind != store.FunctionType {
		w.Type(types[0])
		return
	}
	w.Byte('(')
	w.Types(types)
	w.Byte(')')
}

// OptionalArrowTypes writes " -> " and ResultTypes, if there are any.
func (w *Writer) OptionalArrowTypes(types []*store.Type) {
	if len(types) > 0 {
		w.Text(" -> ")
		w.ResultTypes(types)
	}
}

// FunctionType writes "(inputs) -> results".
func (w *Writer) FunctionType(inputs, results []*store.Type) {
	w.Byte('(')
	w.Types(inputs)
	w.Text(") -> ")
	w.ResultTypes(results)
}

// FunctionalType writes the types of the values as FunctionType does.
func (w *Writer) FunctionalType(inputs, results store.Range) {
	w.Byte('(')
	w.TypesOf(inputs)
	w.Text(") -> ")
	if results.Len() == 1 && results.At(0).Type().Kind != store.FunctionType {
		w.TypesOf(results)
		return
	}
	w.Byte('(')
	w.TypesOf(results)
	w.Byte(')')
}

// Entries writes "{name = value, flag}".
func (w *Writer) Entries(entries []store.NamedAttr) {
	entries = w.ordered(entries)
	w.Byte('{')
	w.List(len(entries), func(i int) { w.entry(entries[i]) })
	w.Byte('}')
}

func (w *Writer) ordered(entries []store.NamedAttr) []store.NamedAttr {
	if w.EntryOrder == nil || len(entries) < 2 {
		return entries
	}
	return slices.SortedStableFunc(slices.Values(entries), w.EntryOrder)
}

func (w *Writer) entry(entry store.NamedAttr) {
	w.KeywordOrQuoted(strings.TrimSuffix(entry.Name, store.Shadowed))
	if entry.Value.Kind != store.UnitAttr {
		w.Text(" = ")
		w.Attr(entry.Value)
	}
}

// OptionalEntries writes lead and the entries whose names are not elided, unless none is left.
func (w *Writer) OptionalEntries(lead string, entries []store.NamedAttr, elided ...string) {
	started := false
	for _, entry := range w.ordered(entries) {
		if slices.Contains(elided, entry.Name) {
			continue
		}
		if started {
			w.Text(", ")
		} else {
			w.Text(lead, "{")
		}
		started = true
		w.entry(entry)
	}
	if started {
		w.Byte('}')
	}
}

// AttrDict writes " {...}" with the op's attributes that are not elided, unless none is left.
func (w *Writer) AttrDict(op store.Op, elided ...string) {
	w.OptionalEntries(" ", op.Attrs().Entries, elided...)
}

// AttrDictWithKeyword is like AttrDict, and writes " attributes {...}".
func (w *Writer) AttrDictWithKeyword(op store.Op, elided ...string) {
	w.OptionalEntries(" attributes ", op.Attrs().Entries, elided...)
}

// Argument writes "%name: type {attributes} loc(...)". attrs is a dictionary, or nil.
func (w *Writer) Argument(arg store.Value, attrs *store.Attr) {
	w.Value(arg)
	w.Text(": ")
	w.Type(arg.Type())
	if attrs != nil {
		w.OptionalEntries(" ", attrs.Entries)
	}
	w.ArgLoc(arg)
}

// Assignments writes "(%a = %x, %b = %y)".
func (w *Writer) Assignments(args, initial store.Range) {
	w.Byte('(')
	w.List(min(args.Len(), initial.Len()), func(i int) {
		w.Value(args.At(i))
		w.Text(" = ")
		w.Value(initial.At(i))
	})
	w.Byte(')')
}

// SuccessorWithOperands writes "^name" or "^name(%a : t)".
func (w *Writer) SuccessorWithOperands(b store.Block, operands store.Range) {
	w.Successor(b)
	if operands.Len() > 0 {
		w.Byte('(')
		w.TypedValues(operands)
		w.Byte(')')
	}
}
