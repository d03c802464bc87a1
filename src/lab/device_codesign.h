// The devices of a DE1-SoC co-design.
#pragma once

#include "lab/device.h"

// Runs the project's software against the design's bus. Steps "seed" and "highscore".
extern const device_kind device_processor;

// A WM8731 on the design's I2C and audio pins.
extern const device_kind device_codec;
