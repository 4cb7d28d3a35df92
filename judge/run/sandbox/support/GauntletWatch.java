import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * The watcher in a Java program that has a driver; see watch_protocol.h.
 * usage: java GauntletWatch CLASS ARGUMENT...
 */
final class GauntletWatch extends OutputStream {
    private static final byte[] MARK = System.getenv("GAUNTLET_MARK").getBytes(StandardCharsets.UTF_8);
    private static final String TEACHERS = System.getenv("GAUNTLET_TEACHERS");
    private final OutputStream judge = new FileOutputStream(FileDescriptor.out);

    /** The innermost of the program's files on the stack decides. */
    private static boolean driverIsBehind(StackTraceElement[] stack) {
        for (StackTraceElement frame : stack) {
            String name = frame.getClassName();
            if (!name.startsWith("java.") && !name.startsWith("jdk.") && !name.startsWith("sun.")
                    && !name.startsWith("GauntletWatch")) {
                return TEACHERS.contains("/" + frame.getFileName() + "/");
            }
        }
        return false;
    }

    @Override
    public void write(int letter) throws IOException {
        write(new byte[] {(byte) letter}, 0, 1);
    }

    @Override
    public void write(byte[] text, int start, int length) throws IOException {
        if (driverIsBehind(new Throwable().getStackTrace())) {
            byte[] piece = Arrays.copyOf(MARK, length + 2 * MARK.length);
            System.arraycopy(text, start, piece, MARK.length, length);
            System.arraycopy(MARK, 0, piece, MARK.length + length, MARK.length);
            judge.write(piece);
        }
    }

    private static boolean authorIsLeaving() {
        for (StackTraceElement[] stack : Thread.getAllStackTraces().values()) {
            for (StackTraceElement frame : stack) {
                if (frame.getClassName().equals("java.lang.Runtime") && frame.getMethodName().equals("exit")) {
                    return !driverIsBehind(stack);
                }
            }
        }
        return false;
    }

    private static void noteEnding() {
        if (!authorIsLeaving()) {
            new PrintStream(new FileOutputStream(FileDescriptor.err), true)
                    .print(new String(MARK, StandardCharsets.UTF_8) + ".");
        }
    }

    public static void main(String[] words) throws Throwable {
        if (System.getenv("GAUNTLET_REPORT") != null) {
            System.setOut(new PrintStream(new GauntletWatch(), true, "UTF-8") {
                @Override
                public void close() {}
            });
        }
        Runtime.getRuntime().addShutdownHook(new Thread(GauntletWatch::noteEnding));
        Method start = Class.forName(words[0]).getMethod("main", String[].class);
        start.setAccessible(true);
        try {
            start.invoke(null, (Object) Arrays.copyOfRange(words, 1, words.length));
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }
}
