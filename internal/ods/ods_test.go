package ods

import (
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"
)

const arithOps = "mlir/Dialect/Arith/IR/ArithOps.td"

func TestLookUp(t *testing.T) {
	r := Builtin()
	add := r.Op("arith.addi")
	require.Same(t, add, r.Op("arith.addi"))
	require.Equal(t, 1, add.OperandIndex("rhs"))
	require.True(t, add.Traits.Has(Commutative))
	require.Same(t, add.Operands[0].Type, r.Op("arith.muli").Operands[0].Type)
	require.Same(t, r.Enum("arith.IntegerOverflowFlags"), add.Attr("overflowFlags").Enum)
	require.Equal(t, "scf.yield", r.Op("scf.for").ImplicitTerminator)
	require.Equal(t, []string{"func.func"}, r.Op("func.return").Parents)
	require.Equal(t, Reads, r.Op("memref.load").Effects)
	require.Equal(t, AllocatesResult, r.Op("memref.alloc").Effects)
	require.Equal(t, "LLVMPointerType", r.Type("llvm.ptr").CppClass)

	for _, name := range []string{"", "arith", "arith.", "arith.add", "arith.addiz", "arith.zzz", "nosuch.op", "../tables/arith.addi"} {
		require.Nil(t, r.Op(name), name)
	}
	require.True(t, r.HasDialect("arith"))
	require.False(t, r.HasDialect(includesTable))
	require.NotContains(t, r.Dialects(), "utils")
}

func TestConcurrentLookUpsAgree(t *testing.T) {
	r := &Registry{tables: newTableSet(embeddedTables, "tables")}
	found := make([]*Op, 8)
	var group sync.WaitGroup
	for i := range found {
		group.Go(func() { found[i] = r.Op("llvm.add") })
	}
	group.Wait()
	for _, op := range found {
		require.Same(t, r.Op("llvm.add"), op)
	}
}

// Decoding every line and encoding it again gives the same tables, so no field is lost either way.
func TestTablesRoundTrip(t *testing.T) {
	r := Builtin()
	defs := &Definitions{Dialects: r.Dialects()}
	for _, table := range r.tables.names() {
		for _, name := range r.OpNames(table) {
			defs.Ops = append(defs.Ops, r.Op(name))
		}
		for _, name := range r.TypeNames(table) {
			defs.Types = append(defs.Types, r.Type(name))
		}
		for _, name := range r.AttrNames(table) {
			defs.Attrs = append(defs.Attrs, r.Attr(name))
		}
		for _, name := range r.EnumNames(table) {
			defs.Enums = append(defs.Enums, r.Enum(name))
		}
	}
	includes := r.tables.table(includesTable)
	for key := range includes.names(namedLine, "") {
		defs.Constraints = append(defs.Constraints, find(includes, namedLine, key, (*codec).named))
	}
	var files []*File
	for _, path := range r.IncludePaths() {
		files = append(files, &File{Path: path, Includes: r.Include(path).files})
	}
	encoded := EncodeTables(defs, files)
	require.Len(t, encoded, len(r.tables.names()))
	for file, text := range encoded {
		embedded, err := embeddedTables.ReadFile("tables/" + file)
		require.NoError(t, err)
		require.True(t, text == strings.ReplaceAll(string(embedded), "\r\n", "\n"), "%s differs", file)
	}
}

func TestTablesWithCRLF(t *testing.T) {
	op := &Op{Name: "toy.a", Formats: []string{"attr-dict"}}
	text := EncodeTables(&Definitions{Dialects: []string{"toy"}, Ops: []*Op{op}}, nil)["toy.txt"]
	files := fstest.MapFS{"t/toy.txt": {Data: []byte(strings.ReplaceAll(text, "\n", "\r\n"))}}
	require.Equal(t, op, (&Registry{tables: newTableSet(files, "t")}).Op("toy.a"))
}

func TestWithLeavesTheBaseAlone(t *testing.T) {
	add, own := &Op{Name: "arith.addi"}, &Op{Name: "toy.add"}
	loaded := &Definitions{Dialects: []string{"toy"}, Ops: []*Op{add, own}}
	r := Builtin().With(loaded)
	require.Same(t, add, r.Op("arith.addi"))
	require.NotSame(t, add, Builtin().Op("arith.addi"))
	require.Equal(t, Builtin().OpNames("arith"), r.OpNames("arith"))
	require.Contains(t, r.Dialects(), "toy")
	require.False(t, Builtin().HasDialect("toy"))

	require.Same(t, own, loaded.Include().Op("toy.add"))
	require.Nil(t, loaded.Include().Op("arith.muli"))
	require.Nil(t, loaded.Include().Constraint("I32"))
}

func TestInclude(t *testing.T) {
	require.Nil(t, Builtin().Include("toy/Ops.td"))
	arith := Builtin().Include(arithOps)
	require.NotNil(t, arith.Op("arith.addi"))
	require.Nil(t, arith.Op("math.exp"))
	require.Equal(t, OnType, arith.Constraint("I32").Kind)
	require.Equal(t, "IntegerAttr", arith.Constraint("I64Attr").Constraint.Class)
	require.Equal(t, "InferTypeOpInterface", arith.Constraint("InferTypeOpInterface").Interface)
	require.Nil(t, arith.Constraint("LLVM_AnyPointer"))
	require.Len(t, arith.ConstraintNames(), 227) // as many as mlir-pdll 22 declares
	require.Empty(t, Builtin().Include("mlir/IR/OpBase.td").OpNames())
}

func TestEnumText(t *testing.T) {
	for _, c := range []struct {
		enum, text string
		value      uint64
	}{
		{"arith.CmpIPredicate", "slt", 2},
		{"arith.FastMathFlags", "none", 0},
		{"arith.FastMathFlags", "nnan,ninf", 6},
		{"arith.FastMathFlags", "fast", 127},
		{"arith.IntegerOverflowFlags", "nsw, nuw", 3},
		{"spirv.MemoryAccess", "Volatile|Aligned", 3},
	} {
		enum := Builtin().Enum(c.enum)
		text, ok := enum.Text(c.value)
		require.True(t, ok)
		require.Equal(t, c.text, text)
		value, ok := enum.Value(c.text)
		require.True(t, ok)
		require.Equal(t, c.value, value)
	}
	_, ok := Builtin().Enum("arith.FastMathFlags").Text(128)
	require.False(t, ok)
	_, ok = Builtin().Enum("arith.CmpIPredicate").Value("eq,ne")
	require.False(t, ok)
}

func TestParseExpr(t *testing.T) {
	const text = `and(isa(self,"a,\"b)"),eq(-3,list))`
	e, err := ParseExpr(text)
	require.NoError(t, err)
	require.Equal(t, text, e.String())
	for _, bad := range []string{"", "f(", "f(a", "f(a,)", "f()", `"a`, "1x", "a)"} {
		_, err := ParseExpr(bad)
		require.Error(t, err, bad)
	}
}

func TestIsGetter(t *testing.T) {
	require.True(t, IsGetter("getElementType", "element_type"))
	require.True(t, IsGetter("getElementType", "elementType"))
	require.False(t, IsGetter("getElementType", "element"))
	require.False(t, IsGetter("getElement", "elementType"))
	require.False(t, IsGetter("get", ""))
}

func BenchmarkFirstUse(b *testing.B) {
	for b.Loop() {
		r := &Registry{tables: newTableSet(embeddedTables, "tables")}
		for _, name := range []string{"builtin.module", "func.func", "func.return", "arith.addi", "arith.constant", "scf.for"} {
			r.Op(name)
		}
		r.Include(arithOps).Constraint("I32")
	}
}
