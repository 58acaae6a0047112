package protocol

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// A Request asks for an answer or, if it has no ID, is a notification.
type Request struct {
	// ID is kept as it was written, since the answer must repeat it.
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
	Params json.RawMessage `json:"params"`
}

// An Error is the answer to a request that failed.
type Error struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

// The codes of an Error.
const (
	CodeParseError           = -32700
	CodeInvalidRequest       = -32600
	CodeMethodNotFound       = -32601
	CodeInvalidParams        = -32602
	CodeInternalError        = -32603
	CodeServerNotInitialized = -32002
)

// ReadMessage returns the body of the next message, or io.EOF if the stream ends between messages.
func ReadMessage(in *bufio.Reader) ([]byte, error) {
	length := int64(-1)
	for {
		line, err := in.ReadString('\n')
		if err != nil {
			return nil, err
		}
		name, value, _ := strings.Cut(strings.TrimSpace(line), ":")
		switch {
		case strings.EqualFold(name, "Content-Length"):
			length, err = strconv.ParseInt(strings.TrimSpace(value), 10, 64)
			if err != nil {
				return nil, fmt.Errorf("the Content-Length of a message is %q, which is no number", value)
			}
		case name == "" && length < 0:
			return nil, errors.New("a message has no Content-Length")
		case name == "":
			return io.ReadAll(io.LimitReader(in, length))
		}
	}
}

// ParseRequest reads the body of a message. After an error, the request has its ID if that could be read.
func ParseRequest(body []byte) (Request, *Error) {
	var request Request
	err := json.Unmarshal(body, &request)
	if _, isMalformed := errors.AsType[*json.SyntaxError](err); isMalformed {
		return request, &Error{CodeParseError, err.Error()}
	}
	if err != nil || request.Method == "" {
		return request, &Error{CodeInvalidRequest, "expected an object with a method"}
	}
	return request, nil
}

// Answer writes the result of a request, or its fault if that is not nil.
func Answer(out io.Writer, id json.RawMessage, result any, fault *Error) error {
	if fault != nil {
		return writeMessage(out, map[string]any{"id": id, "error": fault})
	}
	return writeMessage(out, map[string]any{"id": id, "result": result})
}

// PublishDiagnostics writes the notification of that name.
func PublishDiagnostics(out io.Writer, params PublishDiagnosticsParams) error {
	return writeMessage(out, map[string]any{"method": "textDocument/publishDiagnostics", "params": params})
}

func writeMessage(out io.Writer, message map[string]any) error {
	message["jsonrpc"] = "2.0"
	body, err := json.Marshal(message)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "Content-Length: %d\r\n\r\n%s", len(body), body)
	return err
}
