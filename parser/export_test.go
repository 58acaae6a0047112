package parser

// NoShortcuts makes the module be read, verified and printed with no help from ops that came before.
func NoShortcuts() Option { return func(s *settings) { s.noShortcuts = true } }
