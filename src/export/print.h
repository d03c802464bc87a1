// What the two languages' printers share, and what each provides.
#pragma once

#include "export/rtl.h"

// Appends one line at an indentation level. A line that is too long is folded at its spaces.
void rtl_line(GString *out, unsigned level, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Appends the items a line each, with the separator after all but the last.
void rtl_list(GString *out, unsigned level, const GPtrArray *items, const char *separator);

// Ends a paragraph, if one is open.
void rtl_gap(GString *out);

// Appends an unindented line, with no gap before it.
void rtl_close(GString *out, const char *line);

// Each is followed by its opposite.
typedef enum { RTL_EQ, RTL_NE, RTL_LT, RTL_GE, RTL_GT, RTL_LE } rtl_relation;

typedef struct {
    net_id left, right;
    rtl_relation relation;
    bool is_signed;
} rtl_comparison;

// A comparison, or its opposite, as people write it: with a constant on the right. False if the
// node is NULL or no comparison.
bool rtl_as_comparison(const netlist *n, const net_node *node, bool negated, rtl_comparison *c);

// Whether the node adds a constant that is better read as subtracting `amount`.
bool rtl_as_decrement(const netlist *n, const net_node *node, uint64_t *amount);

// A memory's word at power-on, and how many equal ones start there.
uint64_t rtl_memory_run(const net_memory *memory, uint32_t first, uint32_t *length);

// Whether the memory's declaration gives its contents.
bool rtl_memory_is_initialised(const rtl_module *m, const rtl_memory *memory);

// A module without its name, so that equal instances can be found by comparing text; and the whole.
void verilog_print_body(GString *out, const rtl_module *m);
void verilog_print_module(GString *out, const rtl_module *m, const char *body);
void vhdl_print_body(GString *out, const rtl_module *m);
void vhdl_print_module(GString *out, const rtl_module *m, const char *body, const char *package);

// Prints one module. Pieces of text last until it is cleared.
typedef struct {
    const rtl_module *m;
    GString *out;
    GPtrArray *texts;
} rtl_printer;

rtl_printer rtl_printer_begin(GString *out, const rtl_module *m);
void rtl_printer_clear(rtl_printer *p);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(rtl_printer, rtl_printer_clear)

// Formats a piece of text that the printer owns.
char *rtl_text(rtl_printer *p, const char *format, ...) G_GNUC_PRINTF(2, 3);

// An instance's port map, as an array of texts that the caller frees.
GPtrArray *rtl_connections(rtl_printer *p, const rtl_module *child);

// How a language writes the statements of a clocked process.
typedef struct {
    const char *open_if[2], *else_if[2]; // before and after the condition
    const char *otherwise, *end_if;
    const char *(*condition)(rtl_printer *p, net_id id, bool negated);
    void (*assign)(rtl_printer *p, const rtl_step *step, unsigned level);
    void (*write)(rtl_printer *p, const rtl_memory *memory, const net_write *write);
} rtl_process_syntax;

bool rtl_has_process(const rtl_module *m);
void rtl_print_process(rtl_printer *p, const rtl_process_syntax *syntax, unsigned level);

// A node where it is read, and the logic that drives its wire.
const char *verilog_value(rtl_printer *p, net_id id);
const char *verilog_logic(rtl_printer *p, net_id id);
const char *verilog_condition(rtl_printer *p, net_id id, bool negated);
const char *verilog_constant(rtl_printer *p, unsigned width, uint64_t value, bool hex);
const char *verilog_bits(rtl_printer *p, const rtl_value *value, unsigned low, unsigned width);
const char *verilog_word(rtl_printer *p, const rtl_memory *memory, net_id address);
const char *verilog_guard(rtl_printer *p, const net_memory *memory, net_id address);

// Likewise. A value is a std_logic or an unsigned; a condition is a boolean.
const char *vhdl_value(rtl_printer *p, net_id id);
const char *vhdl_logic(rtl_printer *p, net_id id);
const char *vhdl_condition(rtl_printer *p, net_id id, bool negated);
const char *vhdl_constant(rtl_printer *p, unsigned width, uint64_t value);
const char *vhdl_literal(rtl_printer *p, unsigned width, uint64_t value); // where the type is clear
const char *vhdl_word(rtl_printer *p, const rtl_memory *memory, net_id address);
const char *vhdl_guard(rtl_printer *p, const net_memory *memory, net_id address);
