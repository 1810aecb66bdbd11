package faults

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/apptest"
)

// writeCertificates makes an authority, "ca", and has it sign "server" and "client". Each is NAME.pem and NAME.key.
func writeCertificates(t *testing.T, folder string) {
	write := func(name, kind string, content []byte, err error) {
		apptest.Must(t, err)
		apptest.Must(t, os.WriteFile(filepath.Join(folder, name), pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: content}), 0o600))
	}
	var signer *ecdsa.PrivateKey
	authority := &x509.Certificate{Subject: pkix.Name{CommonName: "ca"}, IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign}
	for _, certificate := range []*x509.Certificate{
		authority,
		{Subject: pkix.Name{CommonName: "server"}, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth}, IPAddresses: []net.IP{{127, 0, 0, 1}}},
		{Subject: pkix.Name{CommonName: "client"}, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth}},
	} {
		key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
		apptest.Must(t, err)
		if certificate == authority {
			signer = key
		}
		certificate.NotBefore, certificate.NotAfter = time.Now().Add(-time.Hour), time.Now().Add(24*time.Hour)
		encoded, err := x509.CreateCertificate(rand.Reader, certificate, authority, key.Public(), signer)
		write(certificate.Subject.CommonName+".pem", "CERTIFICATE", encoded, err)
		encoded, err = x509.MarshalPKCS8PrivateKey(key)
		write(certificate.Subject.CommonName+".key", "PRIVATE KEY", encoded, err)
	}
}
