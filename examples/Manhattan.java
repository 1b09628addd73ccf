// A heuristic for slidewise, in Java. Try it with:
//
//     slidewise audit --shape 3x3 --heuristic-command "java examples/Manhattan.java"

import java.io.*;
import java.util.*;

public class Manhattan {
    public static void main(String[] args) throws IOException {
        Map<String, int[]> goal = places(System.getenv("SLIDEWISE_GOAL"));
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        for (String board; (board = in.readLine()) != null; ) {
            int h = 0;
            for (Map.Entry<String, int[]> tile : places(board).entrySet()) {
                if (tile.getKey().equals("0")) continue; // The blank is not a tile.
                int[] at = tile.getValue(), home = goal.get(tile.getKey());
                h += Math.abs(at[0] - home[0]) + Math.abs(at[1] - home[1]);
            }
            System.out.println(h); // This also flushes, which slidewise waits for.
        }
    }

    /** The row and column of each tile of a board such as "1 2 3/4 0 5/7 8 6". */
    static Map<String, int[]> places(String board) {
        Map<String, int[]> places = new HashMap<>();
        String[] rows = board.split("/");
        for (int row = 0; row < rows.length; row++) {
            String[] cells = rows[row].split(" ");
            for (int column = 0; column < cells.length; column++) {
                if (!cells[column].equals(".")) places.put(cells[column], new int[] {row, column});
            }
        }
        return places;
    }
}
