// Intel's Memory Initialization File.
//
//   file    = { setting } "CONTENT" "BEGIN" { entry } "END" [ ";" ]
//   comment = "--" to the end of the line | "%" anything "%"
#include "import/memory/loader.h"

typedef struct {
    uint64_t depth, width;
    unsigned address_radix, data_radix;
} settings;

static bool skip(memory_loader *l)
{
    for (memory_skip(l, "--"); memory_next_is(l, "%"); memory_skip(l, "--")) {
        if (!memory_skip_comment(l, "%", "%"))
            return false;
    }
    return true;
}

// A token, with the space on both sides of it.
static bool expect(memory_loader *l, const char *token)
{
    g_autofree char *quoted = NULL;
    if (!skip(l))
        return false;
    if (memory_next_is(l, token))
        return skip(l);
    quoted = g_strdup_printf("'%s'", token);
    return memory_expected(l, quoted);
}

// radix = "BIN" | "OCT" | "HEX" | "DEC" | "UNS"
static bool read_radix(memory_loader *l, unsigned *radix)
{
    static const struct {
        const char *name;
        unsigned radix;
    } known[] = {{"BIN", 2}, {"OCT", 8}, {"HEX", 16}, {"DEC", 10}, {"UNS", 10}};
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        *radix = known[i].radix;
        if (memory_next_is(l, known[i].name))
            return true;
    }
    return memory_expected(l, "BIN, OCT, HEX, DEC or UNS");
}

// setting = ( "DEPTH" | "WIDTH" ) "=" decimal ";" | ( "ADDRESS_RADIX" | "DATA_RADIX" ) "=" radix
// ";"
static bool read_setting(memory_loader *l, settings *s)
{
    uint64_t *size = memory_next_is(l, "DEPTH")   ? &s->depth
                     : memory_next_is(l, "WIDTH") ? &s->width
                                                  : NULL;
    if (size)
        return expect(l, "=") && memory_scan_count(l, 10, size) && expect(l, ";");
    unsigned *radix = memory_next_is(l, "ADDRESS_RADIX") ? &s->address_radix
                      : memory_next_is(l, "DATA_RADIX")  ? &s->data_radix
                                                         : NULL;
    if (radix)
        return expect(l, "=") && read_radix(l, radix) && expect(l, ";");
    return memory_expected(l, "DEPTH, WIDTH, ADDRESS_RADIX, DATA_RADIX or CONTENT");
}

// A negative number stays one in a signed memory; elsewhere it is WIDTH bits of two's complement.
static bool read_value(memory_loader *l, const settings *s, memory_number *value)
{
    if (!memory_scan_number(l, s->data_radix, false, value))
        return false;
    unsigned width = memory_number_width(value);
    if (width > s->width && !l->shape.truncate)
        return memory_fail(l, "this value needs %u bits, but WIDTH is %u", width,
                           (unsigned)s->width);
    if (width > s->width || (value->is_negative && !l->shape.is_signed))
        memory_number_wrap(value, (unsigned)s->width);
    return true;
}

static bool check_address(memory_loader *l, const settings *s, uint64_t address)
{
    return address < s->depth || l->shape.truncate ||
           memory_fail(l, "address %" G_GUINT64_FORMAT " (decimal) is past the end: DEPTH is %u",
                       address, (unsigned)s->depth);
}

// Counts the values up to the semicolon.
static bool count_values(memory_loader l, const settings *s, uint64_t *count)
{
    memory_number value;
    uint32_t line = l.pos.line;
    for (*count = 0; !*count || *l.at != ';'; ++*count) {
        // The values ran on into the next entry's address, or into the end.
        if (*count && (!*l.at || *l.at == ':' || *l.at == '[' || memory_next_is(&l, "END"))) {
            l.pos.line = line;
            return memory_fail(&l, "this entry has no ';' to end it");
        }
        if (!read_value(&l, s, &value) || !skip(&l))
            return false;
    }
    return true;
}

// entry = ( address | "[" address ".." address "]" ) ":" value { value } ";"
// The values fill consecutive words; in a range they repeat until it is full.
static bool read_entry(memory_loader *l, const settings *s)
{
    uint64_t first = 0, last = 0, count = 0;
    bool is_range = memory_next_is(l, "[");
    if (!skip(l) || !memory_scan_count(l, s->address_radix, &first) ||
        (is_range &&
         !(expect(l, "..") && memory_scan_count(l, s->address_radix, &last) && expect(l, "]"))) ||
        !expect(l, ":") || !count_values(*l, s, &count))
        return false;
    last = is_range ? last : first + count - 1;
    if (last < first)
        return memory_fail(l, "this range ends before it starts");
    if (count > last - first + 1 && !l->shape.truncate)
        return memory_fail(l, "this range has more values than words");
    if (!check_address(l, s, last))
        return false;

    memory_number value;
    for (uint64_t i = 0; i < count; i++) {
        if (!read_value(l, s, &value))
            return false;
        for (uint64_t at = first + i; at <= last && at < s->depth; at += count) {
            if (!memory_put(l, at, &value))
                return false;
        }
        if (!skip(l))
            return false;
    }
    return expect(l, ";");
}

bool memory_load_mif(memory_loader *l)
{
    settings s = {.address_radix = 16, .data_radix = 16};
    if (!skip(l))
        return false;
    while (!memory_next_is(l, "CONTENT")) {
        if (!read_setting(l, &s))
            return false;
    }
    if (!s.depth || !s.width)
        return memory_fail(l, "DEPTH and WIDTH must come before CONTENT, and be above zero");
    if (!memory_declare(l, (unsigned)s.width, s.depth) || !expect(l, "BEGIN"))
        return false;
    while (!memory_next_is(l, "END")) {
        if (!(*l->at ? read_entry(l, &s) : memory_expected(l, "'END;'")))
            return false;
    }
    if (!skip(l) || (memory_next_is(l, ";") && !skip(l)))
        return false;
    return !*l->at || l->shape.truncate || memory_expected(l, "nothing after 'END;'");
}
