package native

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// shortList is the length up to which making a list again is as quick as remembering it.
const shortList = 32

// lists remembers the long lists of ops that matches have asked for since the last rewrite.
// Each of a block's ops may ask for all of them, and each user of a value for all its users.
type lists map[ListOf]list

type list struct {
	count int
	ops   []store.Op
}

// ListOf names the users of a value, or the ops of a block.
type ListOf struct {
	Value store.Value
	Block store.Block
}

// ReturnList sets the first result to the ops that appendOps gives, unless it remembers them, and returns true.
// count is the number of uses or ops. Between rewrites ops are only erased, so it tells whether the list has changed.
func (c *Call) ReturnList(subject ListOf, count int, appendOps func([]store.Op) []store.Op) bool {
	result := &c.results[0]
	if count <= shortList || c.builder != nil {
		result.Ops = appendOps(result.Ops)
		return true
	}
	if c.lists[subject].count != count {
		if c.lists == nil {
			c.lists = lists{}
		}
		c.lists[subject] = list{count, slices.Clip(appendOps(nil))}
	}
	result.Ops, result.Shared = c.lists[subject].ops, true
	return true
}

// Forget drops what the natives remember of the IR, which a rewrite may have changed.
func (c *Call) Forget() { c.lists = nil }
