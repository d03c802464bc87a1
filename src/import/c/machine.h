// The machine that turns C into logic. It runs one call of the design's tick function on symbols:
// every variable holds a node of the netlist instead of a number. Where a branch depends on a
// signal it runs both sides, and joins what they changed with multiplexers. Calls are entered and
// loops unrolled. What the state holds at the end is the registers' next value.
//
//   store.c       what each cell holds on one path       statement.c   blocks, if, loops; switch.c
//   flow.c        forks, early exits, joins              expression.c  each kind of expression
//   place.c       objects and pointers                   initialise.c  initialisers, constants
//   access.c      loads and stores                       call.c        calls and their scopes
//   memory.c      RAM and ROM                            order.c       side effects out of order
//   state.c       registers, memories, scopes            names.c       named signals
//   machine.c     limits and refusals                    operator.c    arithmetic, conversions
//
// The machine owns all that it makes, so a refusal just jumps back to c_machine_run.
#pragma once

#include "import/c/ast.h"
#include "netlist/build.h"

#include <setjmp.h>

// The content of one leaf: a net_id, C_UNSET, or C_POINTER_CELL plus an index into `pointers`.
typedef uint32_t c_cell;
enum { C_UNSET = NET_NONE, C_POINTER_CELL = 1 << 30 };

// Cells are numbered like a stack, with the state at the bottom. From C_FIRST_FLAG on, a cell says
// whether the path has made one write to a RAM.
enum { C_FIRST_FLAG = 15 << 20, C_MAX_LOCAL_LEAVES = 1 << 16 };

typedef struct c_page c_page;   // the cells of one path; NULL where no path leads
typedef struct c_state c_state; // see state.h

typedef struct {
    const c_type *type;
    c_cell cell;   // of a scalar
    c_cell *cells; // of a struct or an array
} c_value;

typedef struct {
    const char *name; // NULL for a temporary
    const c_type *type;
    uint32_t first;        // its first cell, unless it has one of the next two
    const c_cell *fixed;   // the leaves of a constant
    const uint64_t *words; // the leaves of a PORCH_ROM
    bool is_gone;          // its block has ended
    source_pos pos;
} c_object;

typedef enum { PLACE_NULL, PLACE_OBJECT, PLACE_MEMBER, PLACE_ELEMENT, PLACE_CHOICE } c_place_kind;

// What a pointer points at, or an assignment assigns to.
typedef struct c_place c_place;
struct c_place {
    c_place_kind kind;
    const c_type *type;
    const c_object *object;
    const c_place *parent; // the struct or array; of a choice, the place if `index` is 1
    const c_place *other;  // of a choice, the place if it is 0
    uint32_t leaf;         // a member's first, within the struct
    net_id index;          // an element's, of C_INDEX_WIDTH bits; a choice's, of one
    unsigned depth;
};
enum { C_INDEX_WIDTH = 32, C_MAX_INDICES = 8 };

// A place without choices, as a leaf of an object plus a multiple of each variable index.
typedef struct {
    const c_object *object; // NULL if a constant index is out of range, or the pointer is null
    uint32_t leaf;
    unsigned count;
    struct c_index {
        net_id node;
        uint32_t stride; // in leaves
        uint32_t limit;  // the index is in range below this
    } indices[C_MAX_INDICES];
} c_address;

typedef enum { EXIT_BREAK, EXIT_CONTINUE, EXIT_RETURN } c_exit_kind;

// A path that has left early and waits for its target. Of those pending, the first whose guard
// holds is the one taken, so no guard has to repeat that earlier ones failed.
typedef struct {
    c_exit_kind kind;
    net_id guard;
    c_page *store;
    source_pos pos;
} c_exit;

typedef struct c_frame c_frame;
struct c_frame {
    const c_node *function;
    const c_frame *caller;
    const c_object *result;
    unsigned first_object; // its parameters and locals, in `objects`
    bool owns_scope;       // it is the top, or the one call that updates a nested struct
};

typedef struct {
    const c_unit *unit;
    netlist *n;
    c_state *state;
    c_arena arena;
    jmp_buf refused;
    GError **error;

    c_page *store;       // of the path being run
    uint32_t generation; // pages of older ones are shared, and are copied before a change
    uint32_t top;        // the first free cell
    GArray *exits;       // of c_exit

    GPtrArray *objects;    // those that have cells, oldest first
    GHashTable *variables; // AST_VARIABLE to its c_object
    GPtrArray *pointers;   // of c_place
    const c_frame *frame;
    bool in_library;  // an inlined function of <porch/...> is running: positions stay its caller's
    bool in_constant; // a global's initialiser is being worked out

    GHashTable *roms;      // see memory.c
    GHashTable *rom_files; // AST_VARIABLE to its memory_image; not the machine's to free
    GHashTable *named;     // see names.c
    GString *text;         // for building names
    GArray *accesses;      // see order.c
    unsigned unordered;    // how many operators wait to compare their operands' accesses

    uint64_t steps;
    unsigned depth, calls, loops; // how many are open
} c_machine;

// machine.c

// Runs `body` on a new machine, which builds into `n`.
bool c_machine_run(const c_unit *unit, netlist *n, c_state *state, GHashTable *rom_files,
                   void (*body)(c_machine *m), GError **error);

_Noreturn void c_refuse(c_machine *m, source_pos pos, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Refuses a type outside the subset, or a design that has passed a limit after this much work.
void c_check_type(c_machine *m, const c_type *type, source_pos pos);
void c_spend(c_machine *m, uint64_t steps);

// Bracket the work on one node, which gives new logic its position.
source_pos c_enter(c_machine *m, const c_node *node);
void c_leave(c_machine *m, source_pos outer);

net_id c_bit(c_machine *m, bool value);
bool c_is_bit(const c_machine *m, net_id node, bool value);

// A bound on a node's unsigned value, from a look at the few operators nearest to it.
uint64_t c_at_most(const c_machine *m, net_id node);

// store.c

c_page *c_store_new(c_machine *m);
c_cell c_store_get(const c_page *store, uint32_t cell);
void c_store_set(c_machine *m, uint32_t cell, c_cell content);

// The current store, which later changes leave as it is.
c_page *c_store_keep(c_machine *m);

// The store that is `then` if `select` holds, else `otherwise`. Either may be NULL.
c_page *c_store_merge(c_machine *m, net_id select, c_page *then, c_page *otherwise);

c_cell c_cell_choose(c_machine *m, net_id select, c_cell then, c_cell otherwise);
c_value c_value_new(c_machine *m, const c_type *type);
c_value c_value_choose(c_machine *m, net_id select, c_value then, c_value otherwise);

static inline c_cell *c_leaves(c_value *value)
{
    return c_is_aggregate(value->type) ? value->cells : &value->cell;
}

// flow.c

// c_fork_begin, the side where `condition` holds, c_fork_else, the other side, c_fork_end.
typedef struct {
    net_id condition;
    c_page *before, *then;
    unsigned exits, objects;
} c_fork;

c_fork c_fork_begin(c_machine *m, net_id condition);
void c_fork_else(c_machine *m, c_fork *fork);
void c_fork_end(c_machine *m, c_fork *fork);

// Leaves the current path if `guard` holds.
void c_exit_if(c_machine *m, c_exit_kind kind, net_id guard);

// Says that the code which made the exits from `first` on runs only if `condition` holds.
void c_exits_guard(c_machine *m, unsigned first, net_id condition);

// Here the exits of one kind, from `first` on, meet the current path again.
void c_exits_join(c_machine *m, unsigned first, c_exit_kind kind);

// place.c

// A new object whose cells are unset. It lasts until c_objects_release with an earlier count.
c_object *c_object_new(c_machine *m, const char *name, const c_type *type);
c_object *c_object_fixed(c_machine *m, const char *name, c_value value);
void c_objects_release(c_machine *m, unsigned count);

const c_place *c_place_null(void);
const c_place *c_place_whole(c_machine *m, const c_object *object);
const c_place *c_place_member(c_machine *m, const c_place *place, uint64_t field);
const c_place *c_place_first_element(c_machine *m, const c_place *array);
const c_place *c_place_advance(c_machine *m, const c_place *place, net_id elements);
const c_place *c_place_choose(c_machine *m, net_id select, const c_place *then,
                              const c_place *otherwise);
c_address c_place_address(c_machine *m, const c_place *place);

// How many leaves further the variable indices can take an address.
uint32_t c_address_reach(const c_address *address);

// One bit: whether two pointers are equal. And a - b, in elements.
net_id c_places_equal(c_machine *m, const c_place *a, const c_place *b);
net_id c_places_distance(c_machine *m, const c_place *a, const c_place *b);

c_cell c_pointer_cell(c_machine *m, const c_place *place);
const c_place *c_pointer_place(const c_machine *m, c_cell cell);

// access.c

// A scalar that is loaded is set, and a bit-field has its declared type.
c_value c_load(c_machine *m, const c_place *place);
void c_assign(c_machine *m, const c_place *place, c_value value);

// For objects that no other code can see yet, or any longer.
c_value c_object_get(c_machine *m, const c_object *object);
void c_object_set(c_machine *m, const c_object *object, c_value value);

// memory.c

// An access to one leaf, `offset` past the address. The first two are for leaves of a RAM. The last
// gives C_UNSET unless the address selects from a table of constants that is worth a ROM.
net_id c_ram_read(c_machine *m, const c_address *address, uint32_t offset);
void c_ram_write(c_machine *m, const c_address *address, uint32_t offset, net_id data);
net_id c_rom_read(c_machine *m, const c_address *address, uint32_t offset);

// Gives the netlist the writes that the final path has made.
void c_rams_finish(c_machine *m);

// One bit: index < limit.
net_id c_index_in_range(c_machine *m, struct c_index index);

// expression.c

c_value c_evaluate(c_machine *m, const c_node *node);
const c_place *c_locate(c_machine *m, const c_node *node);
net_id c_condition(c_machine *m, const c_node *node);

// operator.c

c_value c_convert(c_machine *m, c_value value, const c_type *type);
net_id c_truth(c_machine *m, c_value value);
net_id c_as_index(c_machine *m, c_value value);
c_value c_number(c_machine *m, const c_type *type, uint64_t number);
const c_place *c_pointee(c_machine *m, c_value pointer);

// A binary operator of C other than the logical ones, comma and assignment. `type` is the result's.
c_value c_operate(c_machine *m, const char *symbol, c_value a, c_value b, const c_type *type);

// initialise.c

c_value c_zero(c_machine *m, const c_type *type);
c_value c_initialiser(c_machine *m, const c_node *node, const c_type *type);

// The object that an AST_VARIABLE with static storage is.
const c_object *c_constant(c_machine *m, const c_node *variable, source_pos use);

// statement.c

void c_run(c_machine *m, const c_node *statement);

// Gives a local variable or a parameter a new object.
const c_object *c_declare(c_machine *m, const c_node *variable);

// The value of a statement expression.
c_value c_run_for_value(c_machine *m, const c_node *block);

// switch.c

void c_run_switch(c_machine *m, const c_node *node);

// call.c

c_value c_call(c_machine *m, const c_node *call);
c_value c_invoke(c_machine *m, const c_node *function, const c_value *arguments,
                 const c_type *result, bool owns_scope);

// order.c

// c_order_begin, then c_order_next after each operand, then c_order_end, which refuses if one
// operand changed what another used.
typedef struct {
    unsigned first, start; // in `accesses`: of all the operands, and of the current one
    unsigned operand;
} c_order;

c_order c_order_begin(c_machine *m);
void c_order_next(c_machine *m, c_order *order);
void c_order_end(c_machine *m, const c_order *order);

// Assigns between the last c_order_next and c_order_end. Refuses the likes of i = i++.
void c_order_assign(c_machine *m, const c_order *order, const c_place *place, c_value value);

void c_order_note(c_machine *m, const c_address *address, uint32_t leaves, bool is_write);
GArray *c_order_new_log(void);

// names.c

// Names what a parameter, a local or a result holds now; or all of them from one on.
void c_name_object(c_machine *m, const c_object *object);
void c_name_objects(c_machine *m, unsigned first);
