package parse

import (
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// The rules leave out the semicolon that ends a declaration or a statement. A token that was not captured has the Type 0.

type declarationRule struct {
	Pattern      *patternRule  `parser:"  @@"`
	Function     *functionRule `parser:"| @@"`
	Include      lexer.Token   `parser:"| '#include' @String"`
	Once         bool          `parser:"| @'#once'"`
	Conservative bool          `parser:"| @'#conservative'"`
}

type patternRule struct {
	Name   lexer.Token `parser:"'Pattern' @Name?"`
	Meta   []metaRule  `parser:"('with' @@ (',' @@)*)?"`
	Change *changeRule `parser:"( '=>' @@"`
	Body   lexer.Token `parser:"| @Block )"`
}

type metaRule struct {
	Name  lexer.Token `parser:"@Name"`
	Value lexer.Token `parser:"('(' @Integer ')')?"`
}

type functionRule struct {
	Keyword lexer.Token  `parser:"@('Constraint' | 'Rewrite')"`
	Name    lexer.Token  `parser:"@Name?"`
	Params  []paramRule  `parser:"'(' (@@ (',' @@)*)? ')'"`
	Results []resultRule `parser:"('->' ('(' @@ (',' @@)* ')' | @@))?"`
	Body    lexer.Token  `parser:"( @Block"`
	Code    lexer.Token  `parser:"| @String"`
	Value   lexer.Token  `parser:"| '=>' ( @Expression"`
	Change  *changeRule  `parser:"       | @@ ) )?"`
}

type paramRule struct {
	Name       lexer.Token `parser:"@Name ':'"`
	Constraint lexer.Token `parser:"@Constraints"`
}

type resultRule struct {
	Named      *paramRule  `parser:"  @@"`
	Constraint lexer.Token `parser:"| @Constraints"`
}

type statementRule struct {
	Let    *letRule    `parser:"  @@"`
	Change *changeRule `parser:"| @@"`
	Return lexer.Token `parser:"| 'return' @Expression"`
}

type letRule struct {
	Name        lexer.Token `parser:"'let' @Name"`
	Constraints lexer.Token `parser:"(':' @Constraints)?"`
	Init        lexer.Token `parser:"('=' @Expression)?"`
}

type changeRule struct {
	Replaced    lexer.Token `parser:"  'replace' @Expression"`
	Replacement lexer.Token `parser:"  'with' @Expression"`
	Erased      lexer.Token `parser:"| 'erase' @Expression"`
	Rewritten   lexer.Token `parser:"| 'rewrite' @Expression"`
	Body        lexer.Token `parser:"  'with' @Block"`
}

var (
	declarationGrammar = sync.OnceValue(build[declarationRule])
	statementGrammar   = sync.OnceValue(build[statementRule])
)

// build allows no backtracking, so that an error is blamed on the first token that does not fit.
func build[Rule any]() *participle.Parser[Rule] {
	return participle.MustBuild[Rule](participle.Lexer(outlineTokens{}), participle.UseLookahead(0))
}
