package tests

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hansard-db/hansard/internal/apptest"
)

// recording reads a file of a second and a half, besides its encoder's padding, that FFmpeg made.
func recording(t *testing.T, name string) []byte {
	content, err := os.ReadFile(filepath.Join(apptest.Root(), "attachments", "testdata", "media", name))
	apptest.Must(t, err)
	return content
}

func TestAudioAndVideoHaveADurationThatOutlastsAnExport(t *testing.T) {
	app, ana := start(t)
	durations := map[string]string{
		"tone.wav": "1.5", "silence.flac": "1.5", "opus.ogg": "1.5", "vorbis.ogg": "1.5", "tone.m4a": "1.5", "red.mp4": "1.5", "red.webm": "1.5",
		"constant.mp3": "1.568", "variable.mp3": "1.656", "stereo.mp3": "1.541", "live.webm": "", "fragmented.mp4": "",
	}
	ids := map[string]string{}
	for name := range durations {
		ids[name] = upload(ana, "keep=true", recording(t, name))
	}
	ben := app.As("acme", "ben")
	importFile(app, ben, "", ana.Get("/v1/export").Want(200).Body).Has(`{"errors":[]}`)
	for name, want := range durations {
		for _, owner := range []apptest.Client{ana, ben} {
			equal(t, name, owner.Get("/v1/attachments/"+ids[name]).Want(200).Raw("duration"), want)
		}
	}
	ana.Post(create, object{"role": "user", "attachments": []object{{"data": recording(t, "opus.ogg")}}}).Want(201).Has(`{"attachments":[{"duration":1.5}]}`)
}

func TestAnOddRecordingIsStoredWithATrueDurationOrNone(t *testing.T) {
	_, ana := start(t)
	duration := func(content []byte) string { return ana.Post("/v1/attachments", content).Want(201).Raw("duration") }
	for _, name := range []string{"tone.wav", "constant.mp3", "opus.ogg", "silence.flac", "red.mp4", "red.webm"} {
		equal(t, "the start of "+name, duration(recording(t, name)[:20]), "")
	}
	wav := recording(t, "tone.wav")
	equal(t, "a WAV that is cut short", duration(wav[:len(wav)-1000]), "1")
	padding := slices.Repeat([]byte("JUNK\x00\x00\x00\x00"), 100_000)
	equal(t, "a WAV with endless headers", duration(slices.Concat(wav[:12], padding, wav[12:])), "")
	equal(t, "an MP3 of varying rate without a count", duration(slices.Concat(recording(t, "stereo.mp3")[:20], recording(t, "stereo.mp3")[20+208:])), "")
}
