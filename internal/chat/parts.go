package chat

import "strings"

// textOfPart returns what a reader sees of a part, if it is a text part in
// OpenAI's, Anthropic's or the AI SDK's shape. Reasoning and tool traffic are not.
func textOfPart(part JSON) (text string, isText bool) {
	if part.Kind() == '"' {
		return StringOf(part), true
	}
	members := ObjectOf(part)
	switch members.Text("type") {
	case "text", "input_text", "output_text":
		return members.Text("text"), true
	}
	return "", false
}

// TextOfParts joins the text parts, a line break between them.
func TextOfParts(parts JSON) string {
	var texts []string
	for _, part := range ElementsOf(parts) {
		if text, _ := textOfPart(part); text != "" {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, "\n")
}

// PartsWithText returns parts whose text is text: the first text part takes
// it, the other text parts go, and all else stays where it is.
func PartsWithText(parts JSON, text string) JSON {
	var kept []JSON
	placed := false
	for _, part := range ElementsOf(parts) {
		switch _, isText := textOfPart(part); {
		case !isText:
			kept = append(kept, part)
		case !placed && part.Kind() == '"':
			kept, placed = append(kept, Quote(text)), true
		case !placed:
			kept, placed = append(kept, ObjectOf(part).With("text", Quote(text)).JSON()), true
		}
	}
	if !placed && text != "" {
		kept = append(kept, TextPart(text))
	}
	return ArrayOf(kept)
}

// TextPart returns a part that holds text.
func TextPart(text string) JSON {
	return Object{{"type", Quote("text")}, {"text", Quote(text)}}.JSON()
}
