// Package patterns holds the declarations of the standard library, and the pattern sets.
package patterns

import "embed"

// FS holds std.pdll, and NAME.pdll for each pattern set.
//
//go:embed *.pdll
var FS embed.FS
