// Package telemetry keeps a process's Prometheus metrics. No label holds a caller's text.
package telemetry

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/hansard-db/hansard/internal/chat"
	"github.com/hansard-db/hansard/repository"
)

const scrapeTimeout = 10 * time.Second

var secondsBuckets = []float64{.001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2.5, 10}

// Metrics is one process's metrics, and the handler that serves them.
type Metrics struct {
	http.Handler
	// Followers counts the open SSE replies.
	Followers prometheus.Gauge

	factory                     promauto.Factory
	requests, steps, troubles   *prometheus.CounterVec
	requestSeconds, stepSeconds *prometheus.HistogramVec
}

// New returns the metrics of a process and its store.
func New(store *repository.Store) *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}), storeCollector{store})
	with := promauto.With(registry)
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return with.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	histogram := func(name, help string, labels ...string) *prometheus.HistogramVec {
		return with.NewHistogramVec(prometheus.HistogramOpts{Name: name, Help: help, Buckets: secondsBuckets}, labels)
	}
	return &Metrics{
		Handler:        promhttp.HandlerFor(registry, promhttp.HandlerOpts{ErrorHandling: promhttp.ContinueOnError}),
		Followers:      with.NewGauge(prometheus.GaugeOpts{Name: "hansard_sse_clients", Help: "Open SSE replies."}),
		factory:        with,
		requests:       counter("hansard_http_requests_total", "Requests answered.", "method", "route", "status"),
		requestSeconds: histogram("hansard_http_request_duration_seconds", "Time to answer, except for pulls, which wait by design.", "method", "route"),
		steps:          counter("hansard_worker_steps_total", "Steps that built-in workers took.", "worker", "result"),
		troubles:       counter("hansard_troubles_total", "Requests and steps that failed for the state of the server.", "trouble"),
		stepSeconds:    histogram("hansard_worker_step_duration_seconds", "Time of a built-in worker's step.", "worker"),
	}
}

// Gauge adds a figure that is asked for at each scrape.
func (m *Metrics) Gauge(name, help string, figure func() int64) {
	m.factory.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(figure()) })
}

// CountRequest counts a request by its route's pattern.
func (m *Metrics) CountRequest(method, route string, status int) {
	m.requests.WithLabelValues(method, route, strconv.Itoa(status)).Inc()
}

// TimeRequest records how long a request took.
func (m *Metrics) TimeRequest(method, route string, took time.Duration) {
	m.requestSeconds.WithLabelValues(method, route).Observe(took.Seconds())
}

// CountTrouble counts a failure by its trouble, if it has one.
func (m *Metrics) CountTrouble(trouble chat.Trouble) {
	if trouble != "" {
		m.troubles.WithLabelValues(string(trouble)).Inc()
	}
}

// Step records a worker's step.
func (m *Metrics) Step(worker string, took time.Duration, err error) {
	result := "ok"
	if _, later := errors.AsType[chat.Later](err); later {
		result = "waiting"
	} else if err != nil {
		result = "failed"
	}
	m.CountTrouble(chat.TroubleOf(err))
	m.steps.WithLabelValues(worker, result).Inc()
	m.stepSeconds.WithLabelValues(worker).Observe(took.Seconds())
}

// storeCollector asks the store at each scrape.
type storeCollector struct{ *repository.Store }

var (
	usesMetric    = prometheus.NewDesc("hansard_database_transactions_total", "Reads and writes of the database.", []string{"kind"}, nil)
	backlogMetric = prometheus.NewDesc("hansard_worker_backlog", "What a built-in worker has yet to do, in the whole database.", []string{"worker"}, nil)
)

func (storeCollector) Describe(into chan<- *prometheus.Desc) {
	into <- usesMetric
	into <- backlogMetric
}

func (store storeCollector) Collect(into chan<- prometheus.Metric) {
	reads, writes := store.Uses()
	into <- prometheus.MustNewConstMetric(usesMetric, prometheus.CounterValue, float64(reads), "read")
	into <- prometheus.MustNewConstMetric(usesMetric, prometheus.CounterValue, float64(writes), "write")
	ctx, cancel := context.WithTimeout(context.Background(), scrapeTimeout)
	defer cancel()
	backlog, err := store.Backlog(ctx, 0)
	if err != nil {
		into <- prometheus.NewInvalidMetric(backlogMetric, err)
		return
	}
	for _, worker := range backlog.Workers {
		into <- prometheus.MustNewConstMetric(backlogMetric, prometheus.GaugeValue, float64(worker.Pending), worker.Name)
	}
}
