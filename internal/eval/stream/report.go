package main

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
)

// The targets. A ratio is koi's figure over MediaMTX's.
const (
	displayRatio, displayTailRatio, callbackRatio = 0.8, 1.0, 0.5
	firstFrameMS                                  = 300
	largeCrowd, cpuRatio                          = 100, 1.0
	smallCrowd, memoryMB                          = 10, 250
)

var processorName = regexp.MustCompile(`(?m)^(?:model name|Model)\s*: (.*)`)

func hardware() string {
	name := runtime.GOARCH
	info, _ := os.ReadFile("/proc/cpuinfo") // without it, the architecture has to do
	if found := processorName.FindSubmatch(info); found != nil {
		name = string(found[1])
	}
	load, _ := os.ReadFile("/proc/loadavg")
	lastMinute, _, _ := strings.Cut(string(load), " ")
	return fmt.Sprintf("%s, %d cores, load average %s at the start", name, runtime.NumCPU(), lastMinute)
}

func version(program, flag string) string {
	printed, _ := exec.Command(program, flag).Output() // it has just been run
	return regexp.MustCompile(`\d+(\.\d+)+`).FindString(string(printed))
}

// pooled is every frame of a contender's runs together, and a value of each run for the rest.
type pooled struct {
	callback, display                                              series
	displayMedians, firstFrame, frameRate, kilobits, enginePercent series
}

func pool(viewings []viewing) (p pooled) {
	for _, v := range viewings {
		p.callback, p.display = append(p.callback, v.callback...), append(p.display, v.display...)
		p.displayMedians, p.firstFrame = append(p.displayMedians, v.display.median()), append(p.firstFrame, v.firstFrame)
		p.frameRate, p.kilobits = append(p.frameRate, v.frameRate), append(p.kilobits, v.kilobits)
		p.enginePercent = append(p.enginePercent, v.enginePercent)
	}
	return p
}

// report prints the tables of docs/speed.md.
func (b *bench) report() {
	fmt.Printf("\nChromium %s, ffmpeg %s. %d runs of %v at %dx%d, %.1f frames a second.\n",
		version("chromium", "--version"), version("ffmpeg", "-version"), b.runs, b.span, width, height, framesInTenSeconds/10.0)
	if b.runs > 0 {
		b.reportDelays()
	}
	b.reportLoads()
	fmt.Print("\n| Target | At most | Measured | |\n|---|---|---|---|\n")
	if b.runs > 0 {
		b.judgeDelays()
	}
	if ours, ok := b.loads[koiAlone][largeCrowd]; ok {
		theirs := b.loads[rival][largeCrowd]
		judge(fmt.Sprintf("CPU at %d viewers, over MediaMTX's and ffmpeg's", largeCrowd), "%.2f", cpuRatio, ours.cpuPercent/theirs.cpuPercent)
		if !ours.servedAll(largeCrowd) || !theirs.servedAll(largeCrowd) {
			defer fmt.Println("\nThe CPU figures do not compare, since some viewers got a smaller picture or fewer frames. Run it again on a quiet machine.")
		}
	}
	if ours, ok := b.loads[koiAlone][smallCrowd]; ok {
		judge(fmt.Sprintf("Memory at %d viewers, without Stockfish", smallCrowd), "%.0f MB", memoryMB, ours.residentMB)
	}
}

func (b *bench) reportDelays() {
	fmt.Print("\n| ms | Display p50 | p95 | p50 by run | Callback p50 | p95 | First frame, median | worst | Frames shown a second | kbit/s |\n|---|---|---|---|---|---|---|---|---|---|\n")
	for _, c := range b.contenders() {
		p := pool(b.viewings[c])
		fmt.Printf("| %s | %.1f | %.1f | %.1f to %.1f | %.1f | %.1f | %.0f | %.0f | %.1f | %.0f |\n", c,
			p.display.median(), p.display.percentile(95), p.displayMedians.percentile(0), p.displayMedians.percentile(100),
			p.callback.median(), p.callback.percentile(95), p.firstFrame.median(), p.firstFrame.percentile(100), p.frameRate.median(), p.kilobits.median())
	}
	if b.thinking {
		fmt.Printf("\nStockfish had %.0f%% of a core.\n", pool(b.viewings[koiThinking]).enginePercent.median())
	}
}

func (b *bench) reportLoads() {
	fmt.Print("\n| Viewers | Server | CPU, % of a core | Resident MB | kbit/s each | Whole frames a second, worst viewer | Viewers at full size |\n|---|---|---|---|---|---|---|\n")
	for _, count := range b.crowds {
		for _, c := range []contender{koiAlone, rival} {
			l := b.loads[c][count]
			fmt.Printf("| %d | %s | %.0f | %.0f | %.0f | %.1f | %d |\n", count, c, l.cpuPercent, l.residentMB, l.kilobits, l.leastFrameRate, l.fullSize)
		}
	}
}

func (b *bench) judgeDelays() {
	theirs := pool(b.viewings[rival])
	for _, c := range b.contenders() {
		if c == rival {
			continue
		}
		ours, note := pool(b.viewings[c]), strings.TrimPrefix(string(c), string(koiAlone))
		judge("Display p50, over MediaMTX's"+note, "%.2f", displayRatio, ours.display.median()/theirs.display.median())
		judge("Display p95, over MediaMTX's"+note, "%.2f", displayTailRatio, ours.display.percentile(95)/theirs.display.percentile(95))
		judge("Callback p50, over MediaMTX's"+note, "%.2f", callbackRatio, ours.callback.median()/theirs.callback.median())
		judge("First frame, worst run"+note, "%.0f ms", firstFrameMS, ours.firstFrame.percentile(100))
	}
}

func judge(name, format string, limit, measured float64) {
	verdict := "missed"
	if measured <= limit {
		verdict = "met"
	}
	fmt.Printf("| %s | "+format+" | "+format+" | %s |\n", name, limit, measured, verdict)
}
