// Tiny Tapeout's info.yaml.
#include "project/manifest.h"

#include "base/files.h"
#include "project/text.h"

#include <string.h>
#include <yaml.h>

// NULL if `node` is not a scalar.
static const char *scalar(const yaml_node_t *node)
{
    return node && node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : NULL;
}

static void read_sources(manifest *m, yaml_document_t *document, const yaml_node_t *list)
{
    for (const yaml_node_item_t *item = list->data.sequence.items.start;
         item < list->data.sequence.items.top; item++) {
        const char *name = scalar(yaml_document_get_node(document, *item));
        g_autofree char *path = g_build_filename("src", name, NULL);
        if (name)
            manifest_add_path(m, m->files, path);
    }
}

static void read_scalar(manifest *m, const char *key, const char *value)
{
    g_auto(GStrv) pin = text_match("^(ui|uo|uio)\\[([0-7])\\]$", key);
    if (text_same(key, "top_module") && *value)
        m->top = g_intern_string(value);
    else if (text_same(key, "clock_hz"))
        m->clock_hz = text_to_hz(value);
    else if (pin && *value)
        g_hash_table_insert(m->labels, (void *)text_intern_lower(key),
                            (void *)g_intern_string(value));
}

// The keys are unique across the sections, which have moved between versions of the template.
static void read_mapping(manifest *m, yaml_document_t *document, const yaml_node_t *mapping,
                         bool is_root)
{
    for (const yaml_node_pair_t *pair = mapping->data.mapping.pairs.start;
         pair < mapping->data.mapping.pairs.top; pair++) {
        const char *key = scalar(yaml_document_get_node(document, pair->key));
        const yaml_node_t *value = yaml_document_get_node(document, pair->value);
        if (!key)
            continue;
        if (value->type == YAML_MAPPING_NODE && is_root)
            read_mapping(m, document, value, false);
        else if (value->type == YAML_SEQUENCE_NODE && text_same(key, "source_files"))
            read_sources(m, document, value);
        else if (scalar(value))
            read_scalar(m, key, scalar(value));
    }
}

bool manifest_read_yaml(manifest *m, GError **error)
{
    g_autofree char *text = files_read_text(m->path, error);
    yaml_parser_t parser;
    if (!text || !yaml_parser_initialize(&parser))
        return false;
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, strlen(text));
    yaml_document_t document;
    bool ok = yaml_parser_load(&parser, &document);
    if (ok) {
        const yaml_node_t *root = yaml_document_get_root_node(&document);
        if (root && root->type == YAML_MAPPING_NODE)
            read_mapping(m, &document, root, true);
        yaml_document_delete(&document);
    } else {
        error_at(error, (source_pos){m->path, (uint32_t)parser.problem_mark.line + 1, 0},
                 "not valid YAML: %s", parser.problem);
    }
    yaml_parser_delete(&parser);
    return ok;
}
