#include <gauntlet/kit.h>

static void random_walls(const KitRequest *request)
{
    int side = kit_scaled(request, 1, 50), walls = (int)kit_option(request, "walls", 40);
    KitGrid map = kit_grid(side, side, '.');

    for (char *cell = map.cells; *cell; cell++)
        *cell = kit_chance(request->random, walls) ? '#' : '.';
    kit_grid_print_sized(request->out, map);
}

static void maze(const KitRequest *request)
{
    int side = kit_scaled(request, 1, 50);
    kit_grid_print_sized(request->out, kit_grid_maze(request->random, side, side, '#', '.'));
}

static KitGrid read_map(KitReader *in)
{
    int rows = (int)kit_read_int(in, 1, 50, "the number of rows");
    kit_read_space(in);
    int columns = (int)kit_read_int(in, 1, 50, "the number of columns");
    kit_read_newline(in);
    return kit_read_grid(in, rows, columns, ".#");
}

static void validate(KitReader *in)
{
    read_map(in);
}

static void simplify(KitReader *in, KitEdits *edits)
{
    kit_edit_drop_lines(edits, read_map(in), kit_grid_print_sized);
}

int main(int argc, char **argv)
{
    static const KitFamily families[] = {{"random", random_walls}, {"maze", maze}, {0}};
    return kit_main(argc, argv, &(KitProgram){families, validate, .simplify = simplify});
}
