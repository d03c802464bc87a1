// Picks the command, and turns its error into a message and an exit status.
#include "cli/cli.h"

#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The linker gathers the entries of CLI_COMMAND between these.
extern const cli_command *const first_command[] __asm__("__start_porch_commands")
    __attribute__((weak));
extern const cli_command *const end_of_commands[] __asm__("__stop_porch_commands")
    __attribute__((weak));

static int compare_ranks(const void *a, const void *b)
{
    return (int)(*(const cli_command *const *)a)->about.rank -
           (int)(*(const cli_command *const *)b)->about.rank;
}

static void print_usage(FILE *stream)
{
    g_autoptr(GPtrArray) commands = g_ptr_array_new();
    for (const cli_command *const *c = first_command; c != end_of_commands; c++)
        g_ptr_array_add(commands, (void *)*c);
    g_ptr_array_sort(commands, compare_ranks);

    fputs("porch: a virtual FPGA board for VGA designs\n\nUsage: porch COMMAND [OPTION...]\n\n",
          stream);
    for (unsigned i = 0; i < commands->len; i++) {
        const cli_command *command = commands->pdata[i];
        fprintf(stream, "  %-8s %s\n", command->about.name, command->about.summary);
    }
    fputs("\nA design is a built-in name, a source file or a project folder. Try: porch run pong\n"
          "`porch COMMAND --help` lists a command's options.\n",
          stream);
}

// Compilers take -DNAME as well as -D NAME; GOption knows only the second.
static GStrv split_joined_options(char **words)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (; *words; words++) {
        const char *word = *words;
        if (word[0] == '-' && word[1] && strchr("DIG", word[1]) && word[2]) {
            g_strv_builder_add(builder, (const char[]){'-', word[1], '\0'});
            word += 2;
        }
        g_strv_builder_add(builder, word);
    }
    return g_strv_builder_end(builder);
}

static int run(const cli_command *command, char **words)
{
    cli_call call = {.about = &command->about, .words = split_joined_options(words)};
    g_autoptr(GError) error = NULL;
    bool good = command->run(&call, &error);
    g_strfreev(call.words);
    project_options_clear(&call.project_options);
    if (good && (fflush(stdout) != 0 || ferror(stdout))) {
        perror("standard output");
        return 1;
    }
    if (error)
        fprintf(stderr, "%s\n", error->message);
    return good ? 0 : error ? error_exit_status(error) : 1;
}

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "C.UTF-8"); // messages hold users' paths; numbers stay in the C locale
    signal(SIGPIPE, SIG_IGN);       // a tool that ends early is an error to report
    signal(SIGXFSZ, SIG_IGN);       // and so is a file past `ulimit -f`

    if (argc < 2) {
        print_usage(stderr);
        return 2;
    }
    if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, argv[1])) {
        print_usage(stdout);
        return 0;
    }
    if (g_str_equal(argv[1], "--version")) {
        puts("porch " PORCH_VERSION);
        return 0;
    }
    for (const cli_command *const *c = first_command; c != end_of_commands; c++) {
        if (g_str_equal((*c)->about.name, argv[1]))
            return run(*c, argv + 1);
    }
    fprintf(stderr, "porch has no command \"%s\"; `porch --help` lists them\n", argv[1]);
    return 2;
}
