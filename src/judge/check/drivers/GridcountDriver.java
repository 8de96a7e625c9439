// Calls a bare `class Solution` as LeetCode does. The checker fills in the call.
// With an argument, each line is an input of its own.
import java.io.File;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;

public class GridcountDriver {
    static String[] lines;

    static int number(int line) {
        return Integer.parseInt(lines[line]);
    }

    static String[] strings(int line) {
        return lines[line].substring(2, lines[line].length() - 2).split("\",\"");
    }

    public static Object answer(String input) throws Exception {
        lines = input.split("\n");
        return new Solution().CALL;
    }

    public static void main(String[] arguments) throws Exception {
        String text = new String(System.in.readAllBytes());
        PrintStream output = System.out;
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        if (arguments.length == 0) {
            output.println(answer(text));
            return;
        }
        URL[] here = {new File(".").toURI().toURL()};
        for (String line : text.split("\n")) {
            // A new loader gives the solution new statics.
            try (var loader = new URLClassLoader(here, ClassLoader.getPlatformClassLoader())) {
                var answer = loader.loadClass("GridcountDriver").getMethod("answer", String.class);
                output.println(answer.invoke(null, line));
            }
        }
    }
}
