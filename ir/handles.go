// Package ir gives access to a parsed module: its ops, regions, blocks, values, types and attributes.
package ir

import "github.com/mlirrewrite/mlir-rewrite/internal/store"

// A Module is the IR of one file.
type Module store.ModuleHandle

// An Op is a handle to an operation. Handles are comparable, and the zero handle means none.
type Op store.Op

// A Value is a handle to an op's result or a block's argument.
type Value store.Value

// A Block is a handle to a list of ops with arguments.
type Block store.Block

// A Region is a handle to a list of blocks.
type Region store.Region

// A Type is a handle to a type. Equal types of one module are equal handles.
type Type store.TypeHandle

// An Attr is a handle to an attribute. Equal attributes of one module are equal handles.
type Attr store.AttrHandle
