// The parameters of vendor parts. Vendors' tools take their names in any letter case, and a part
// has hundreds that only tune the silicon. A model declares those that decide its logic.
#include "import/verilog/workspace.h"

const char *verilog_parameter_name(const verilog_module *module, const char *name)
{
    const verilog_tokens *t = module->file->tokens;
    const char *found = NULL;
    for (uint32_t i = module->first; i < module->end; i++) {
        if (!verilog_is(t, i, "parameter"))
            continue;
        for (i = verilog_find(t, i, "= ; )"); verilog_is(t, i, "=");
             i = verilog_find(t, verilog_find(t, i, ", ; )"), "= ; ) localparam")) {
            const char *declared = verilog_at(t, i - 1)->text;
            if (g_str_equal(declared, name))
                return declared;
            if (g_ascii_strcasecmp(declared, name) == 0)
                found = declared;
        }
    }
    return found;
}

// The vendor's spelling is in the model, unless the model has no use for it.
static bool adapt_name(verilog_tokens *t, uint32_t i, const verilog_module *model)
{
    const char *name = verilog_parameter_name(model, verilog_at(t, i)->text);
    if (name)
        verilog_replace(t, i, "%s", name);
    return name != NULL;
}

// Goes through a list that is separated by commas, from the token before it up to `closing`, and
// erases the entries that `keep` does not want. Returns whether any is left.
static bool filter_list(verilog_tokens *t, uint32_t before, const char *closing,
                        bool (*keep)(verilog_tokens *, uint32_t, const void *), const void *data)
{
    bool any = false;
    uint32_t last = verilog_find(t, before + 1, closing);
    for (uint32_t i = before + 1, end; i < last; i = end + 1) {
        end = verilog_find(t, i, ", ; )");
        bool kept = keep(t, i, data);
        if (!kept)
            verilog_erase(t, i, end);
        if (i > before + 1 && (!kept || !any))
            verilog_erase(t, i - 1, i);
        any |= kept;
    }
    return any;
}

// .NAME(value)
static bool keep_parameter(verilog_tokens *t, uint32_t i, const void *model)
{
    return !verilog_is(t, i, ".") || adapt_name(t, i + 1, model);
}

// instance.NAME = value
static bool keep_defparam(verilog_tokens *t, uint32_t i, const void *instances)
{
    const verilog_module *model =
        g_hash_table_lookup((GHashTable *)instances, verilog_at(t, i)->text);
    return !model || !verilog_is(t, i + 1, ".") || adapt_name(t, i + 2, model);
}

static void adapt_module(const verilog_workspace *w, const verilog_module *module)
{
    verilog_tokens *t = module->file->tokens;
    g_autoptr(GHashTable) instances = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = module->first + 2; i < module->end; i++) {
        const verilog_module *model = g_hash_table_lookup(w->modules, verilog_at(t, i)->text);
        if (!model || model->file->origin != VERILOG_MODEL)
            continue;
        uint32_t name = verilog_is(t, i + 1, "#") ? verilog_skip(t, i + 2) : i + 1;
        g_hash_table_insert(instances, (char *)verilog_at(t, name)->text, (void *)model);
        if (name > i + 1 && verilog_is(t, i + 2, "(") &&
            !filter_list(t, i + 2, ")", keep_parameter, model))
            verilog_erase(t, i + 1, name);
    }
    for (uint32_t i = module->first; i < module->end; i++) {
        uint32_t end = verilog_is(t, i, "defparam") ? verilog_find(t, i, ";") : 0;
        if (end && !filter_list(t, i, ";", keep_defparam, instances))
            verilog_erase(t, i, end + 1);
    }
}

void verilog_adapt_parts(const verilog_workspace *w, verilog_file *file)
{
    for (unsigned i = 0; i < w->all->len; i++) {
        const verilog_module *module = g_ptr_array_index(w->all, i);
        if (module->file == file && module->is_needed)
            adapt_module(w, module);
    }
}
