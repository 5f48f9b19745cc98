package model

import (
	"context"
	"encoding/json"
	"maps"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/tmc/langchaingo/llms"
)

// Keys of llms.CallOptions.Metadata.
const (
	schemaKey     = "cellroom:schema"
	noThinkingKey = "cellroom:no-thinking"
)

// WithSchema asks for a reply that is JSON of a schema, with its keys in the schema's PropertyOrder.
// Not every server can hold a model to it, so the prompt must ask too.
func WithSchema(schema *jsonschema.Schema) llms.CallOption {
	return withMetadata(schemaKey, encode(schema))
}

// WithoutThinking asks a reasoning model to answer at once. Only llama.cpp and Ollama are told of it.
func WithoutThinking() llms.CallOption {
	return withMetadata(noThinkingKey, true)
}

// withMetadata adds one key, where llms.WithMetadata would replace them all.
func withMetadata[Value any](key string, value Value) llms.CallOption {
	return func(o *llms.CallOptions) {
		metadata := map[string]any{}
		maps.Copy(metadata, o.Metadata)
		metadata[key] = value
		o.Metadata = metadata
	}
}

func optionsOf(options []llms.CallOption) (asked llms.CallOptions) {
	for _, option := range options {
		option(&asked)
	}
	return asked
}

// callOptions are what langchaingo has no place for, or gets wrong. They pass it in the context, to the client that
// makes the request.
type callOptions struct {
	onText     func(context.Context, []byte) error
	schema     json.RawMessage
	noThinking bool
}

type callOptionsKey struct{}

// takeCallOptions removes from asked what langchaingo must not see, and returns it.
func takeCallOptions(asked *llms.CallOptions) callOptions {
	taken := callOptions{onText: asked.StreamingFunc}
	taken.schema, _ = asked.Metadata[schemaKey].(json.RawMessage)
	taken.noThinking, _ = asked.Metadata[noThinkingKey].(bool)
	asked.StreamingFunc, asked.Metadata = nil, nil
	return taken
}

func withCallOptions(ctx context.Context, options callOptions) context.Context {
	return context.WithValue(ctx, callOptionsKey{}, options)
}

func callOptionsOf(ctx context.Context) callOptions {
	options, _ := ctx.Value(callOptionsKey{}).(callOptions)
	return options
}

// tell passes a piece of a reply's words to whoever is listening.
func tell(ctx context.Context, text string) error {
	onText := callOptionsOf(ctx).onText
	if onText == nil || text == "" {
		return nil
	}
	return onText(ctx, []byte(text))
}
