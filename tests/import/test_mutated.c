// Damaged input gives a result or an error, never a crash.
#include "base/scratch.h"
#include "import/c/top.h"
#include "import/memory/memory.h"
#include "import/memory_samples.h"
#include "support/mutate.h"
#include "support/support.h"

#include <cJSON.h>
#include <png.h>
#include <string.h>

enum { FILE_ROUNDS = 400, TREE_ROUNDS = 60 };

static void mutate_file(const char *path, GRand *rand)
{
    g_autofree char *original = NULL;
    size_t size = 0;
    assert_true(g_file_get_contents(path, &original, &size, NULL));
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    for (unsigned round = 0; round < mutate_rounds(FILE_ROUNDS); round++) {
        g_free(mutate_write(rand, folder, name, original, (gssize)size));
        memory_shape shape = {mutate_below(rand, 2) * mutate_below(rand, 80),
                              mutate_below(rand, 2) * mutate_below(rand, 20),
                              mutate_below(rand, 2),
                              mutate_below(rand, 2),
                              mutate_below(rand, 2),
                              mutate_below(rand, 2) * 11025};
        g_autoptr(GError) error = NULL;
        g_autoptr(memory_image) image = memory_read(path, shape, &error);
        assert_true(image ? !error : error && g_str_has_prefix(error->message, path));
        for (uint32_t i = 0; image && image->width < 64 && i < image->depth; i++)
            assert_int_equal(image->words[i] >> image->width, 0);
    }
}

static void damaged_memory_files_are_read_or_refused(void **state G_GNUC_UNUSED)
{
    static const char *const files[][2] = {{"a.mif", SAMPLE_MIF}, {"a.coe", SAMPLE_COE},
                                           {"a.hex", SAMPLE_HEX}, {"b.hex", SAMPLE_RECORDS},
                                           {"a.png", ""},         {"a.wav", ""}};
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    g_autoptr(scratch) folder = scratch_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = support_write(folder->folder, files[i][0], files[i][1]);
        if (g_str_has_suffix(path, ".png"))
            sample_write_png(path, PNG_COLOR_TYPE_PALETTE, 8, false, (uint8_t[]){0, 1, 2, 3});
        if (g_str_has_suffix(path, ".wav"))
            sample_write_wav(path, 8000, 2, (short[]){1, -2, 300, -400, 5000, -6000}, 3);
        mutate_file(path, rand);
    }
}

// Lists the members and elements that matter, and drops what only makes the text long.
static void collect(cJSON *json, GPtrArray *items)
{
    cJSON_DeleteItemFromObjectCaseSensitive(json, "range");
    cJSON_DeleteItemFromObjectCaseSensitive(json, "valueCategory");
    cJSON_DeleteItemFromObjectCaseSensitive(cJSON_GetObjectItem(json, "loc"), "includedFrom");
    for (cJSON *child = json->child; child; child = child->next) {
        g_ptr_array_add(items, child);
        collect(child, items);
    }
}

// Puts in one item's place a copy of another of the same name, or nothing.
static char *mutate_tree(const cJSON *tree, const GPtrArray *items, GRand *rand)
{
    unsigned at = mutate_below(rand, items->len);
    cJSON *item = items->pdata[at], *other = NULL;
    do
        other = items->pdata[mutate_below(rand, items->len)];
    while (g_strcmp0(other->string, item->string) != 0);
    cJSON original = *item,
          *copy = mutate_below(rand, 5) ? cJSON_Duplicate(other, true) : cJSON_CreateNull();
    item->type = copy->type;
    item->child = copy->child;
    item->valuestring = copy->valuestring;
    char *text = cJSON_PrintUnformatted(tree);
    *item = original;
    cJSON_Delete(copy);
    return text;
}

static void a_damaged_syntax_tree_is_translated_or_refused(void **state G_GNUC_UNUSED)
{
    static const char *const tops[] = {"integers", "control",  "structs",
                                       "arrays",   "pointers", "modules"};
    g_auto(support_result) dump =
        RUN("clang", "-fsyntax-only", "-w", "-DFEW_HEADERS", "-ffreestanding", "-Xclang",
            "-ast-dump=json", "tests/import/designs/constructs.c");
    assert_int_equal(dump.status, 0);
    cJSON *tree = cJSON_Parse(dump.out);
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    collect(tree, items);
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    unsigned refused = 0;
    for (unsigned round = 0; round < mutate_rounds(TREE_ROUNDS); round++) {
        g_autofree char *text = mutate_tree(tree, items, rand);
        g_autoptr(c_unit) unit = c_unit_parse(text, strlen(text), "d.c", NULL);
        for (size_t i = 0; i < G_N_ELEMENTS(tops); i++) {
            g_autoptr(GError) error = NULL;
            g_autoptr(netlist) n = c_translate(unit, tops[i], "d.c", &error);
            assert_true(!n != !error);
            refused += !n;
        }
    }
    cJSON_Delete(tree);
    assert_in_range(refused, 1, mutate_rounds(TREE_ROUNDS) * G_N_ELEMENTS(tops) / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damaged_memory_files_are_read_or_refused),
        cmocka_unit_test(a_damaged_syntax_tree_is_translated_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
