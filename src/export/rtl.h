// A netlist cut into modules, as both languages print it. The stages, one file each:
//
//   tidy.c       choices between constants get their full width back
//   block_ram.c  a read that is stored gets a register to itself
//   steps.c      each register's multiplexer tree becomes nested ifs
//   hierarchy.c  every value is routed to the modules that read it, and gets a wire or is inlined
//   naming.c     wires, ports and instances get their names and their order
//
// The design owns all that it points to. Names are interned.
#pragma once

#include "export/names.h"

typedef struct rtl_module rtl_module;

typedef enum {
    RTL_LOGIC,    // computed here from its node's operands
    RTL_REGISTER, // stored here
    RTL_INPUT,    // from the parent, or a pin
    RTL_CHILD,    // from an instance
} rtl_source;

// A node of the netlist, as one module sees it.
typedef struct {
    net_id node;
    unsigned width;
    rtl_source source;
    rtl_module *child; // for RTL_CHILD
    bool is_wire;      // it is declared; otherwise its expression stands where it is read
    bool is_output;
    bool is_pin;       // the top's own input port, not a copy of it
    bool is_connected; // to an instance's input
    uint64_t read_bits;
    unsigned reads;
    bool may_choose;    // its reader has room for a conditional expression
    unsigned size;      // in operators, with what is inlined into it
    unsigned arms;      // of the chain of multiplexers that it starts
    const char *name;   // of the wire
    const char *port;   // differs from `name` if the language cannot read its outputs
    const char *origin; // the nearest name from the source, for making up others
} rtl_value;

// An assignment to a register, or an if.
typedef struct {
    net_id target, value;
    net_id condition;            // NET_NONE for an assignment
    GPtrArray *then, *otherwise; // of rtl_step; one of them may be empty
} rtl_step;

typedef struct {
    const net_memory *memory;
    const char *name;
    const char *type_name; // for VHDL
    GArray *writes;        // of net_write: those that can happen
    bool is_read;
} rtl_memory;

// A port of the top.
typedef struct {
    const char *name;
    unsigned width;
    net_id input, output; // NET_NONE for the missing direction
} rtl_pin;

struct rtl_module {
    const netlist *n;
    const export_options *options;
    const net_scope *scope;
    rtl_module *parent;
    const char *name;     // shared by equal instances
    const char *instance; // within the parent
    const char *loop_name, *sink_name;
    rtl_names *names;
    bool is_clocked;

    GHashTable *values;          // net_id -> rtl_value
    GHashTable *signals;         // net_id -> the net_signal of this scope that names it best
    GArray *pins;                // of rtl_pin; only the top has any
    GPtrArray *inputs, *outputs; // of rtl_value; the top has none
    GPtrArray *registers;        // of rtl_value
    GPtrArray *wires;            // of rtl_value: logic and instances' outputs, operands first
    GPtrArray *memories;         // of rtl_memory
    GPtrArray *children;         // of rtl_module
    GPtrArray *steps;            // of rtl_step
};

typedef struct {
    netlist *n;         // narrowed
    GPtrArray *modules; // one for each scope, so parents come first
} rtl_design;

rtl_design *rtl_design_new(const netlist *design, const export_options *options);
void rtl_design_free(rtl_design *design);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(rtl_design, rtl_design_free)

// Whether anything of the instance is left after optimisation.
bool rtl_module_is_needed(const rtl_module *m);

// NULL for a constant.
static inline rtl_value *rtl_value_of(const rtl_module *m, net_id id)
{
    return g_hash_table_lookup(m->values, GUINT_TO_POINTER(id));
}

// The node, if its operator is printed where it is read; NULL for a wire or a constant.
static inline const net_node *rtl_inlined(const rtl_module *m, net_id id)
{
    const rtl_value *value = rtl_value_of(m, id);
    return value && !value->is_wire ? net_at(m->n, id) : NULL;
}

// The module's own copy of the memory with this index.
rtl_memory *rtl_memory_of(const rtl_module *m, uint64_t index);

// Whether the address can pass the memory's end.
bool rtl_needs_guard(const netlist *n, const net_memory *memory, net_id address);

// Whether the operator needs a conditional: a multiplexer, or a read that needs a guard.
bool rtl_chooses(const netlist *n, const net_node *node);

// tidy.c and block_ram.c. Each gives a new netlist that behaves the same.
netlist *rtl_widen_constants(const netlist *n);
netlist *rtl_isolate_reads(const netlist *n);

// steps.c. `foldable` says for each node whether it may become an if.
GPtrArray *rtl_steps_new(netlist *n, const GPtrArray *registers, const bool *foldable);

// naming.c. Modules are named after all signals are offered, children first.
void rtl_offer_signal(rtl_module *m, const net_signal *signal);
void rtl_name_module(rtl_module *m);

// The name of each port, as the top has them. The caller frees the array.
const char **rtl_port_names(export_language language, const netlist *n);
