// An FPGA's flip-flops power up as the design says; a chip's power up at random.
#pragma once

#include "lab/lab.h"

// If the board is a chip, tries random states before reset, and adds `power-up` if one of them
// changes the picture. Leaves the lab as it was.
void power_up_findings(lab *l, GArray *findings);
