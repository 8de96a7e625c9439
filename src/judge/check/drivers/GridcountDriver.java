// Calls a bare `class Solution` as LeetCode does. The checker fills in the call.
import java.io.OutputStream;
import java.io.PrintStream;

public class GridcountDriver {
    static String[] lines;

    static int number(int line) {
        return Integer.parseInt(lines[line]);
    }

    static String[] strings(int line) {
        return lines[line].substring(2, lines[line].length() - 2).split("\",\"");
    }

    public static void main(String[] arguments) throws Exception {
        lines = new String(System.in.readAllBytes()).split("\n");
        PrintStream output = System.out;
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        output.println(new Solution().CALL);
    }
}
