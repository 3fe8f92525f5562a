package org.ciconia.node.source.wallet;

import com.google.zxing.WriterException;
import com.google.zxing.qrcode.decoder.ErrorCorrectionLevel;
import com.google.zxing.qrcode.encoder.ByteMatrix;
import com.google.zxing.qrcode.encoder.Encoder;

/**
 * A QR code for an inline SVG, which needs no request of its own and nothing from the content security policy.
 *
 * @param size in modules, with the empty margin that a scanner needs
 * @param path draws the dark modules
 */
public record QrCode(int size, String path) {
    private static final int MARGIN = 4;

    static QrCode of(String text) {
        ByteMatrix modules = modulesOf(text);
        StringBuilder path = new StringBuilder();
        for (int y = 0; y < modules.getHeight(); y++) {
            int run = 0;
            for (int x = 0; x <= modules.getWidth(); x++) {
                if (x < modules.getWidth() && modules.get(x, y) == 1) {
                    run++;
                } else if (run > 0) {
                    path.append("M" + (MARGIN + x - run) + " " + (MARGIN + y) + "h" + run + "v1h-" + run + "z");
                    run = 0;
                }
            }
        }
        return new QrCode(modules.getWidth() + 2 * MARGIN, path.toString());
    }

    /** A screen is not scratched or folded, so the least correction will do, and gives the largest modules. */
    private static ByteMatrix modulesOf(String text) {
        try {
            return Encoder.encode(text, ErrorCorrectionLevel.L).getMatrix();
        } catch (WriterException e) {
            throw new IllegalStateException("The link to the wallet is too long for a QR code", e);
        }
    }
}
