// The state struct as hardware: which of its arrays are RAMs, and which of its structs are modules.
//
// Both depend on how the code uses them, so the machine runs twice. The first run is a survey: its
// netlist is thrown away, and it treats every large array as a RAM that forwards nothing.
#pragma once

#include "import/c/machine.h"

// One scalar field of the state, across the arrays that it lies in.
typedef struct {
    bool is_ram;
    uint32_t memory;    // a RAM's index in the netlist
    uint32_t last_leaf; // in the state
    GArray *flags;      // for each of a RAM's writes so far, its index in `ram_writes`

    // What the survey saw.
    bool has_variable_index;
    uint32_t write_count;
} c_column;

// A nested struct that a call is given a pointer to.
typedef struct {
    const c_node *call;
    const c_type *type;
    uint32_t leaf;
    uint32_t scope; // once it has one

    // What the survey saw.
    uint32_t visit;                  // counts calls
    uint32_t array_first, array_end; // the leaves of the array that it is an element of, or its own
    bool is_written;
    bool is_an_array; // the call also wrote its neighbours, so the pointer stood for them all
} c_instance;

typedef struct {
    uint32_t memory;
    net_id address, data;
} c_ram_port;

struct c_state {
    const char *name; // the design's
    bool is_survey;
    const c_object *object;
    uint32_t column_count;
    c_column *columns;
    struct c_state_leaf *leaves;
    uint32_t visits;
    GArray *open;      // during the survey, the indices of the instances whose calls are running
    GArray *instances; // of c_instance: all during the survey; then the modules, outermost first
    GHashTable *calls; // after the survey, an AST_CALL to a GPtrArray of its modules
    GArray
        *ram_writes; // of c_ram_port; write i was made on a path whose cell C_FIRST_FLAG + i is 1
};

c_state *c_state_new(const char *name);
void c_state_free(c_state *state);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(c_state, c_state_free)

// Makes the state's object, with its scopes, registers and memories. `power_on` may be NULL.
const c_object *c_state_begin(c_machine *m, const c_type *type, const c_object *power_on);

// Connects the registers and memories to what the run has left in the state. Ends a survey.
void c_state_finish(c_machine *m);

// Tells of an access to a leaf, `offset` past the address. Gives its column, or NULL if it is not
// in the state.
c_column *c_state_note(c_machine *m, const c_address *address, uint32_t offset, bool is_write);

// The scope of the register or RAM that a cell stands for; for any other cell, the current one.
uint32_t c_state_scope_of_cell(const c_machine *m, uint32_t cell);

// Bracket a call. The first moves to the scope that the call updates, and says whether it has one.
typedef struct {
    uint32_t outer_scope;
    unsigned open;
} c_visit;

bool c_state_enter(c_machine *m, const c_node *call, const c_value *arguments, c_visit *visit);
void c_state_leave(c_machine *m, const c_visit *visit);
