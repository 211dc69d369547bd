package gg;

// These are imported by name, since a module of the same name would be a class of this package.
import java.lang.RuntimeException;
import java.lang.String;

/**
 * A gg call failed.
 * It is unchecked. Catch it and test {@code code()} to handle one kind of failure.
 */
public final class ApiError extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String operation;
    private final String code;
    private final String message;

    ApiError(String operation, String code, String message, String text) {
        super(text);
        this.operation = operation;
        this.code = code;
        this.message = message;
    }

    /** The call that failed. */
    public String operation() {
        return operation;
    }

    /** One of "invalid-argument", "not-found", "conflict", "limit-exceeded", "unavailable", "denied" and "io-error". */
    public String code() {
        return code;
    }

    /** What went wrong, without the operation and the code that {@code getMessage()} adds. */
    public String message() {
        return message;
    }
}
