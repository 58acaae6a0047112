package cpp_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/odsload/cpp"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
)

type scope struct{}

func (scope) Class(name string) *cpp.Class {
	return map[string]*cpp.Class{
		"VectorType": {Names: []string{"VectorType"}},
		"TileType":   {Names: []string{"toy.tile"}},
		"Sized":      {Interface: "Sized"},
		"ModeAttr":   {Enum: &ods.Enum{Dialect: "toy", Name: "Mode", Width: 32}, IsAttr: true},
	}[cpp.Unqualified(name)]
}

func (scope) EnumCase(name string) (int64, bool) { return 4, name == "Mode::up" }

func (scope) Function(name string) (string, bool) {
	body, ok := map[string]string{"twice": "$0 * 2", "forever": "forever($0)", "double": "f($0, $0)"}[name]
	return body, ok
}

func (scope) Member(name string) *ods.Expr {
	if name != "$lhs" {
		return nil
	}
	return ods.Call("ref", ods.Text("lhs"))
}

func TestLower(t *testing.T) {
	for text, want := range map[string]string{
		`::llvm::isa<::mlir::VectorType, TileType>($_self)`:            `or(isa(self,"VectorType"),isa(self,"toy.tile"))`,
		`isa<Sized>($_self) && (true) && !isa<Other>($_self)`:          `and(implements(self,"Sized"),not(unknown))`,
		`cast<VectorType>($_self).getShape()[0] < 4 || a > (1)`:        `or(lt(at(getShape(self),0),4),gt(unknown,1))`,
		`1 + 2 * twice(3) /* note */ == -0x10u`:                        `eq(add(1,mul(2,mul(3,2))),-16)`,
		`$_builder.getType<TileType>($_builder.getF32Type(), -1.5f);`:  `makeType("toy.tile",getF32Type,float("-1.5"))`,
		`ModeAttr::get($_builder.getContext(), Mode::up)`:              `getIntegerAttr(getIntegerType(32),4)`,
		`$_self == ArrayRef<int64_t>({1, ShapedType::kDynamic})`:       `eq(self,list(1,-9223372036854775808))`,
		`std::equal_to<>()($lhs.getType(), $_self)`:                    `eq(getType(ref("lhs")),self)`,
		`[](Type t) { return t.isF32(); }($_self.getElementType())`:    `isF32(getElementType(self))`,
		`all_of($_self, [&](const auto &v) { return v != 0; })`:        `all_of(self,lambda(0,ne(bound(0),0)))`,
		`[&] { auto n = $_self.size(); if (n) return n; return 1; }()`: `if(size(self),size(self),1)`,

		`[&] { x.change(); return x; }()`: ods.FuncUnknown,
		`f(`:                              ods.FuncUnknown,
		`"open`:                           ods.FuncUnknown,
		`ref(1)`:                          ods.FuncUnknown,
		`forever(1)`:                      ods.FuncUnknown,
		strings.Repeat("(", 100_000):      ods.FuncUnknown,
		strings.Repeat("double(", 40) + "1" + strings.Repeat(")", 40): ods.FuncUnknown,
	} {
		require.Equal(t, want, cpp.Lower(text, scope{}).String(), "%.80s", text)
	}
}

// Whatever is lowered can be written to a table and read back.
func FuzzLower(f *testing.F) {
	f.Add(`all_of($_self.a<b>(), [&](Type t) { auto n = {1, 2}; return t ? n[0] : twice(-1.5); })`)
	f.Fuzz(func(t *testing.T, text string) {
		lowered := cpp.Lower(text, scope{}).String()
		read, err := ods.ParseExpr(lowered)
		require.NoError(t, err)
		require.Equal(t, lowered, read.String())
	})
}
