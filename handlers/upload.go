package handlers

import (
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"slices"

	"github.com/hansard-db/hansard/attachments"
	"github.com/hansard-db/hansard/internal/chat"
)

// upload is a file that came as a request's body, or as the field "file" of a form.
type upload struct {
	file           *attachments.File
	name, mimeType string
	// fields holds the form's other fields.
	fields map[string]string
}

// receive checks the request and streams its file into a staging. A form may
// have the named fields too, before or after the file.
func (c *call) receive(staging *attachments.Staging, limit int64, fields ...string) (u upload, err error) {
	request := c.Request()
	if err := errors.Join(c.check(), c.checkEncoding()); err != nil {
		return u, err
	}
	declared := request.Header.Get("Content-Type")
	mediaType, parameters, _ := mime.ParseMediaType(declared)
	if mediaType == "multipart/form-data" {
		return c.receiveForm(multipart.NewReader(request.Body, parameters["boundary"]), staging, limit, fields)
	}
	if request.ContentLength > limit {
		return u, attachments.PastLimit(limit)
	}
	u.mimeType = declared
	u.file, err = staging.Receive(request.Body, limit)
	return u, err
}

func (c *call) receiveForm(form *multipart.Reader, staging *attachments.Staging, limit int64, fields []string) (u upload, err error) {
	u.fields = map[string]string{}
	for {
		part, err := form.NextPart()
		switch {
		// Only a bare EOF is the form's end; a wrapped one is a form that was cut short.
		case err == io.EOF && u.file != nil: //nolint:errorlint // See above.
			return u, nil
		case err == io.EOF: //nolint:errorlint // See above.
			return u, chat.Invalid("file", `is missing; send it as the form's field "file"`)
		case err != nil:
			return u, chat.Invalid("body", "is not a whole multipart form (%v)", err)
		}
		name := part.FormName()
		switch _, repeated := u.fields[name]; {
		case repeated:
			err = chat.Invalid(name, "is given more than once; send one at a time")
		case name == "file":
			u.name, u.mimeType, u.fields[name] = part.FileName(), part.Header.Get("Content-Type"), ""
			u.file, err = staging.Receive(part, limit)
		case slices.Contains(fields, name):
			u.fields[name], err = readField(part, c.limits.MetadataBytes)
		default:
			err = chat.Invalid(excerpt(name), `is not a field of this form; the file goes in "file"`)
		}
		if err != nil {
			return u, err
		}
	}
}

func readField(part *multipart.Part, limit int64) (string, error) {
	value, err := io.ReadAll(io.LimitReader(part, limit+1))
	if err != nil {
		return "", chat.Invalid(part.FormName(), "could not be read to its end (%v); send it again", err)
	}
	return string(value), chat.CheckSize(part.FormName(), len(value), limit)
}
