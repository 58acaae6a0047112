// What the pdl and pdl_interp dialects keep in C++.

include "mlir-rewrite/Syntax.td"

def : CppClass<"::mlir::pdl::PDLType", [
  "pdl.attribute", "pdl.operation", "pdl.range", "pdl.type", "pdl.value", "pdl.region", "pdl.block"
]>;

// Upstream lacks these two, which are for patterns that look into regions.
def : DeclareType<"pdl.region">;
def : DeclareType<"pdl.block">;

// Upstream joins only types and values, and a tuple of ops becomes a range too.
def : OpResults<["pdl.range", "pdl_interp.create_range"], ["result: !pdl.range"]>;

def : CppFunction<"getGetValueTypeOpValueType", [{
  isa<pdl::RangeType>($0) ? pdl::RangeType::get(pdl::ValueType::get()) : pdl::ValueType::get()
}]>;

def : OpTraits<["pdl.pattern", "pdl.rewrite"], ["DefaultDialect<pdl>"]>;
