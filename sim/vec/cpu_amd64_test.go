//go:build !purego

package vec

import (
	"fmt"
	"os"
	"regexp"
	"testing"
)

// atEachWidth runs a test with each size of vector that this processor has, and with none.
func atEachWidth(t *testing.T, name string, test func(*testing.T)) {
	most := widest
	defer func() { widest = most }()
	for widest = 0; widest <= most; widest += Lanes {
		t.Run(fmt.Sprint(name, "/", widest), test)
	}
}

// avo hands out registers of AVX-512 when it runs short, and a machine that has them would not notice.
func TestTheAVX2FormsUseOnlyRegistersOfAVX2(t *testing.T) {
	assembly, err := os.ReadFile("kernels_amd64.s")
	if err != nil {
		t.Fatal(err)
	}
	forms := regexp.MustCompile(`(?s)\nTEXT .*?\navx512:`).FindAll(assembly, -1)
	if len(forms) == 0 {
		t.Fatal("found no AVX2 forms")
	}
	foreign := regexp.MustCompile(`.*\b([ZK]\d+|[XY](1[6-9]|[23]\d))\b.*`)
	for _, form := range forms {
		if line := foreign.Find(form); line != nil {
			t.Errorf("an AVX2 form has %s", line)
		}
	}
}
