/* A line `rows columns` or `side`, which `key = value` pairs may follow, then the rows. The first
 * line may be left out, and a slash ends a line too. */
#include "kernels/maze/maze.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "formats/format.h"

static bool at_row_end(const wb_scanner *in) {
    return wb_at_line_end(in) || *in->at == '/';
}

/* Not wb_scan_blanks, since # is a wall here. */
static void skip_to_row(wb_scanner *in) {
    for (wb_scan_gaps(in); *in->at && at_row_end(in); wb_scan_gaps(in))
        in->at++;
}

static wb_status read_header(wb_scanner *in) {
    if (wb_at_digit(in)) {
        const char *first = in->at;
        WB_TRY(wb_scan_value(in, "rows"));
        wb_scan_gaps(in);
        if (!wb_at_digit(in))
            in->at = first; /* a square */
        WB_TRY(wb_scan_value(in, "columns"));
    } else if (!memchr(in->at, '=', strcspn(in->at, "\r\n/"))) {
        return WB_OK;
    }
    for (wb_scan_gaps(in); !at_row_end(in); wb_scan_gaps(in)) {
        wb_key key;
        if (!wb_scan_key(in, &key))
            return WB_UNEXPECTED(
                in, "a name and its value, such as repeat = 3, or the end of the line");
        WB_TRY(wb_scan_value(in, key.text));
    }
    return WB_OK;
}

static wb_status read_row(wb_scanner *in, char *cells, size_t *length) {
    static const char meaning[256] = {
        ['B'] = WB_BOTH, ['b'] = WB_BOTH, ['.'] = WB_BOTH, ['R'] = WB_RIGHT, ['r'] = WB_RIGHT,
        ['D'] = WB_DOWN, ['d'] = WB_DOWN, ['#'] = WB_WALL, ['*'] = WB_WALL};
    size_t count = 0;
    for (; !at_row_end(in); wb_scan_gaps(in)) {
        const char *at = in->at;
        while (meaning[(unsigned char)*at])
            cells[count++] = meaning[(unsigned char)*at++];
        if (at == in->at)
            return WB_UNEXPECTED(in, "a cell (R, D, B, '.', '#' or '*')");
        in->at = at;
    }
    *length = count;
    return WB_OK;
}

static wb_status read_grid(wb_scanner *in, char *cells, wb_maze *maze) {
    skip_to_row(in);
    WB_TRY(read_header(in));
    const wb_value *promised = wb_params_get(in->params, "rows");
    for (skip_to_row(in); *in->at; skip_to_row(in)) {
        const char *start = in->at;
        size_t length = 0;
        WB_TRY(read_row(in, &cells[(size_t)maze->rows * maze->columns], &length));
        if (length > WB_MAX_SIDE || maze->rows == WB_MAX_SIDE)
            return WB_REJECT(in, start, "a side of the grid is longer than the limit of 1e9");
        if (promised && maze->rows == promised->integer)
            return WB_REJECT(in, start, "the maze should have %s rows, but more follow",
                             promised->text);
        if (maze->rows++ == 0)
            maze->columns = (uint32_t)wb_params_integer(in->params, "columns", length);
        if (length != maze->columns)
            return WB_REJECT(in, start,
                             "row %" PRIu32 " should have %" PRIu32 " cells, but has %zu",
                             maze->rows, maze->columns, length);
    }
    if (maze->rows == 0 || maze->rows < wb_params_integer(in->params, "rows", maze->rows))
        return WB_REJECT(in, in->at, "the maze should have %s rows, but ends after %" PRIu32,
                         promised ? promised->text : "some", maze->rows);
    maze->repeat = wb_params_integer(in->params, "repeat", 1);
    maze->mod = wb_params_integer(in->params, "mod", WB_DEFAULT_MOD);
    return WB_OK;
}

static wb_status read_maze(wb_scanner *in, wb_reading *reading, wb_instance *instance) {
    char *cells = malloc(in->text->length); /* whatever the first line claims */
    if (!cells)
        return WB_FAIL(in->error, WB_UNABLE, "%s: too large to hold in memory", in->text->name);
    wb_maze maze = {.cells = cells};
    wb_scan_label(in);
    const wb_status status = read_grid(in, cells, &maze);
    wb_error_append(&reading->understood, ", %" PRIu32 " rows, %" PRIu32 " columns", maze.rows,
                    maze.columns);
    if (status == WB_OK)
        *instance = wb_maze_instance(&maze);
    else
        free(cells);
    return status;
}

/* With `wall` for a wall and '.' for all else, or if that is 0, in the maze's own letters. */
static void write_rows(FILE *out, const wb_maze *maze, char wall) {
    fputc('\n', out);
    for (size_t row = 0; row < maze->rows; row++) {
        const char *cells = wb_maze_row(maze, row);
        if (!wall)
            fwrite(cells, 1, maze->columns, out);
        for (size_t column = 0; wall && column < maze->columns; column++)
            fputc(cells[column] == WB_WALL ? wall : '.', out);
        fputc('\n', out);
    }
}

static void write_maze(FILE *out, const wb_instance *instance) {
    const wb_maze maze = wb_maze_of(instance);
    fprintf(out, "%" PRIu32 " %" PRIu32, maze.rows, maze.columns);
    if (maze.repeat != 1)
        fprintf(out, " repeat = %" PRIu64, maze.repeat);
    if (maze.mod && maze.mod != WB_DEFAULT_MOD)
        fprintf(out, " mod = %" PRIu64, maze.mod);
    write_rows(out, &maze, 0);
}

static void write_cses(FILE *out, const wb_instance *instance) {
    const wb_maze maze = wb_maze_of(instance);
    fprintf(out, "%" PRIu32, maze.rows);
    write_rows(out, &maze, '*');
}

static void write_atcoder(FILE *out, const wb_instance *instance) {
    const wb_maze maze = wb_maze_of(instance);
    fprintf(out, "%" PRIu32 " %" PRIu32, maze.rows, maze.columns);
    write_rows(out, &maze, '#');
}

static const wb_judge judges[] = {
    {"nowcoder3004a", "Nowcoder contest 3004, A",
     "rows=1..50 columns=1..50 repeat=1 mod=1e9+7 no-walls", "", "", 0, NULL, write_maze},
    {"cses1638", "CSES Grid Paths",
     "rows=1..1000 columns=1..1000 repeat=1 mod=1e9+7 only-walls square", "", "family=walls", 0,
     NULL, write_cses},
    {"atcoder-dp-h", "AtCoder DP contest H, Grid 1",
     "rows=2..1000 columns=2..1000 repeat=1 mod=1e9+7 only-walls open-ends", "", "family=walls", 0,
     NULL, write_atcoder},
    {0}};

const wb_format wb_maze_format = {
    .example = "2 3 / BRD / DBB", .read = read_maze, .write = write_maze, .judges = judges};
