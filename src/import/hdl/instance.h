// An instance of something that its own language does not define, such as a VHDL entity in Verilog
// or a vendor part in VHDL. A front end leaves it in the circuit, and hdl.c finds the front end
// that can build it.
#pragma once

#include "import/hdl/circuit.h"

typedef struct {
    const char *port; // interned; NULL for a connection by position
    hdl_vec value;    // wires, if the instance is to drive them
} hdl_connection;

typedef struct {
    const char *module;    // interned
    bool any_case;         // it comes from VHDL, whose names have no letter case
    GPtrArray *parameters; // of NAME=VALUE, the value a decimal number or a "quoted string"
    GArray *connections;   // of hdl_connection
    uint32_t scope;        // its own
    source_pos pos;
} hdl_instance;

// Adds one, with a new scope below the current one, for the caller to fill in.
hdl_instance *hdl_add_instance(hdl_circuit *c, const char *name, const char *module);
void hdl_instance_free(hdl_instance *instance);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(hdl_instance, hdl_instance_free)

// Connects the instance to `ports`, the hdl_port of the module that was built for it. Names match
// in any letter case if none matches exactly.
bool hdl_connect_instance(hdl_circuit *c, const hdl_instance *instance, const GArray *ports,
                          GError **error);
