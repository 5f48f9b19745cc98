package model

import "encoding/json"

// completion is the part of a chat reply that the loop uses.
type completion struct {
	Choices []struct {
		FinishReason string `json:"finish_reason"`
		Message      struct {
			Content   string `json:"content"`
			Reasoning string `json:"reasoning_content,omitempty"`
			ToolCalls []struct {
				ID       string `json:"id"`
				Type     string `json:"type"`
				Function struct {
					Name      string    `json:"name"`
					Arguments arguments `json:"arguments"`
				} `json:"function"`
			} `json:"tool_calls,omitempty"`
		} `json:"message"`
	} `json:"choices"`
	Usage struct {
		Total int `json:"total_tokens"`
	} `json:"usage"`
}

// arguments should be JSON inside a string, but some servers send the object itself.
type arguments string

func (a *arguments) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*string)(a)) != nil {
		*a = arguments(data)
	}
	return nil
}

// mend rewrites a chat reply in the one shape that langchaingo decodes, or reports that it is no chat reply.
func mend(body []byte) ([]byte, bool) {
	var reply completion
	if json.Unmarshal(body, &reply) != nil || len(reply.Choices) == 0 {
		return nil, false
	}
	for _, choice := range reply.Choices {
		for i := range choice.Message.ToolCalls {
			choice.Message.ToolCalls[i].Type = "function"
		}
	}
	body, err := json.Marshal(reply)
	return body, err == nil
}
