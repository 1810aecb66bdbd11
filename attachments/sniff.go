package attachments

import (
	"bufio"
	"image"
	_ "image/gif" // These register the decoders that read an image's size.
	_ "image/jpeg"
	_ "image/png"
	"io"
	"mime"
	"os"
	"path"
	"strings"

	"github.com/gabriel-vasile/mimetype"
	_ "golang.org/x/image/bmp" // For image.DecodeConfig, like the others.
	_ "golang.org/x/image/tiff"
	_ "golang.org/x/image/webp"

	"github.com/hansard-db/hansard/internal/chat"
)

// The types of attachment.
const (
	typeImage = "image"
	typeAudio = "audio"
	typeVideo = "video"
	typeFile  = "file"
)

const (
	unknownBytes = "application/octet-stream"
	plainText    = "text/plain"
	markdown     = "text/markdown"
	// imageHeaderBytes bounds what is read, and so allocated, to find an image's size.
	imageHeaderBytes = 16 << 20
)

// textExtensions are kinds of text that their content does not give away.
var textExtensions = map[string]string{
	".md": markdown, ".markdown": markdown, ".csv": "text/csv", ".tsv": "text/tab-separated-values",
}

// sniff sets an attachment's types, and its size in pixels or its duration, from its bytes.
func sniff(spooled, declared string, a *chat.Attachment) error {
	file, err := os.Open(spooled)
	if err != nil {
		return err
	}
	defer file.Close()
	detected, err := mimetype.DetectReader(file)
	if err != nil {
		return err
	}
	a.MIMEType = chooseType(bareType(detected.String()), bareType(declared), a.Name)
	switch a.Type, _, _ = strings.Cut(a.MIMEType, "/"); a.Type {
	case typeImage:
		// An image whose header cannot be read is still stored, without a size.
		if config, _, err := image.DecodeConfig(bufio.NewReader(io.NewSectionReader(file, 0, imageHeaderBytes))); err == nil {
			a.Width, a.Height = config.Width, config.Height
		}
	case typeAudio, typeVideo:
		a.Duration = durationOf(file, a.Size)
	default:
		a.Type = typeFile
	}
	return nil
}

// chooseType lets the bytes decide. What the uploader declares counts only
// where it says more than they can, and does not contradict them.
func chooseType(detected, declared, name string) string {
	family, _, _ := strings.Cut(declared, "/")
	switch {
	case detected == plainText && family == "text" && declared != plainText && declared != "text/html":
		return declared
	case detected == plainText && textExtensions[strings.ToLower(path.Ext(name))] != "":
		return textExtensions[strings.ToLower(path.Ext(name))]
	case (detected == "text/html" || detected == "text/xml") && (declared == markdown || textExtensions[strings.ToLower(path.Ext(name))] == markdown):
		// Markdown may start with a tag or a comment.
		return markdown
	case detected == "text/csv" && (declared == plainText || declared == markdown):
		// Prose with as many commas in each line looks like a table.
		return declared
	case detected == unknownBytes && family == typeAudio:
		// Raw samples and MP3 frames have no reliable signature.
		return declared
	case detected == unknownBytes && declared != "" && family != typeImage && family != "multipart" && mimetype.Lookup(declared) == nil:
		return declared
	case family == typeAudio && (detected == "video/webm" || detected == "video/mp4"):
		// A browser's voice recording comes in a container that is also used for video.
		return typeAudio + strings.TrimPrefix(detected, typeVideo)
	}
	return detected
}

// bareType returns a media type without its parameters, or "" if it is not one.
func bareType(mediaType string) string {
	bare, _, err := mime.ParseMediaType(mediaType)
	if err != nil || len(bare) > chat.MaxIDBytes || !strings.Contains(bare, "/") || bare == "application/x-www-form-urlencoded" {
		return ""
	}
	return bare
}

// Presentation says how to send an attachment to a browser: under which type,
// and whether it may be shown in place. Only types that cannot hold a script
// are shown. SVG keeps its type, for <img>, where scripts do not run.
func Presentation(a chat.Attachment) (contentType string, inline bool) {
	switch {
	case a.MIMEType == "image/svg+xml":
		return a.MIMEType, false
	case isActive(a.MIMEType):
		return unknownBytes, false
	case a.MIMEType == plainText:
		return plainText + "; charset=utf-8", true
	}
	return a.MIMEType, a.Type != typeFile
}

// isActive reports whether a browser might run, or style a page with, a type.
func isActive(mediaType string) bool {
	for _, ending := range []string{"html", "/xml", "+xml", "/xsl", "script", "/css", "/wasm", "shockwave-flash"} {
		if strings.HasSuffix(mediaType, ending) {
			return true
		}
	}
	return false
}
