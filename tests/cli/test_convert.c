#include "base/files.h"
#include "base/scratch.h"
#include "import/memory/memory.h"
#include "support/support.h"

#define PICTURE "designs/trex/art/dino.png"

static void every_text_format_holds_the_same_words(void **state G_GNUC_UNUSED)
{
    g_autoptr(scratch) folder = scratch_new(NULL);
    g_autoptr(memory_image) original = memory_read(PICTURE, (memory_shape){0}, NULL);
    g_autofree char *input = g_strdup(PICTURE);
    const char *names[] = {"a.mif", "b c.COE", "d.hex"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        char *output = scratch_path(folder, names[i]);
        g_auto(support_result) r = RUN_PORCH("convert", input, "-o", output, "--bits", "9");
        assert_string_equal(r.err, "");
        g_autoptr(memory_image) copy = memory_read(output, (memory_shape){0}, NULL);
        assert_int_equal(copy->depth, original->depth);
        assert_memory_equal(copy->words, original->words, original->depth * sizeof(uint64_t));
        g_free(input);
        input = output;
    }
}

static void a_file_becomes_a_c_array(void **state G_GNUC_UNUSED)
{
    g_autoptr(scratch) folder = scratch_new(NULL);
    g_autofree char *input = support_write(folder->folder, "low-note.hex", "7f 80 ff");
    g_autofree char *output = scratch_path(folder, "out.c");
    g_auto(support_result) plain = RUN_PORCH("convert", input, "-o", output);
    assert_int_equal(plain.status, 0);
    g_autofree char *first = files_read_text(output, NULL);
    assert_contains(first, "const uint8_t low_note[3] = {\n    0x7F, 0x80, 0xFF,\n};");
    g_auto(support_result) again =
        RUN_PORCH("convert", input, "-o", output, "--signed", "--name", "wave", "--depth", "4");
    assert_int_equal(again.status, 0);
    g_autofree char *second = files_read_text(output, NULL);
    assert_contains(second, "const int8_t wave[4] = {\n    127, -128, -1, 0,\n};");
}

static void a_design_becomes_the_definitions_of_its_roms(void **state G_GNUC_UNUSED)
{
    g_autoptr(scratch) folder = scratch_new(NULL);
    g_autofree char *roms = scratch_path(folder, "roms.c"), *library = scratch_path(folder, "t.so");
    g_auto(support_result) r = RUN_PORCH("convert", "trex", "-o", roms);
    assert_int_equal(r.status, 0);
    g_auto(support_result) built = RUN("gcc", "-shared", "-fPIC", "-Wl,--no-undefined", "-Iinclude",
                                       "designs/trex/trex.c", roms, "-o", library);
    assert_string_equal(built.err, "");
}

static void a_wrong_call_or_file_changes_nothing(void **state G_GNUC_UNUSED)
{
    g_autoptr(scratch) folder = scratch_new(NULL);
    g_autofree char *mine = support_write(folder->folder, "mine.c", "int precious;\n");
    g_autofree char *bad = support_write(folder->folder, "bad.hex", "1\nqq\n");
    g_autofree char *output = scratch_path(folder, "out.mif");
    g_auto(support_result) over = RUN_PORCH("convert", PICTURE, "-o", mine);
    g_autofree char *kept = files_read_text(mine, NULL);
    assert_int_equal(over.status, 2);
    assert_string_equal(kept, "int precious;\n");

    g_auto(support_result) faulty = RUN_PORCH("convert", bad, "-o", output);
    assert_int_equal(faulty.status, 1);
    assert_contains(faulty.err, "bad.hex:2: ");
    g_auto(support_result) no_output = RUN_PORCH("convert", PICTURE);
    g_auto(support_result) no_sound = RUN_PORCH("convert", PICTURE, "-o", output, "--rate", "8000");
    g_auto(support_result) no_memory = RUN_PORCH("convert", "trex", "-o", output);
    assert_true(no_output.status == 2 && no_sound.status == 2 && no_memory.status == 2);
    assert_false(g_file_test(output, G_FILE_TEST_EXISTS));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_text_format_holds_the_same_words),
        cmocka_unit_test(a_file_becomes_a_c_array),
        cmocka_unit_test(a_design_becomes_the_definitions_of_its_roms),
        cmocka_unit_test(a_wrong_call_or_file_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
