package org.ciconia.registry.console;

import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Objects;
import org.ciconia.fetch.ByteSource;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.web.page.Browser;
import org.springframework.web.multipart.MultipartFile;
import org.springframework.web.multipart.MultipartRequest;
import org.springframework.web.util.WebUtils;

/** The files of a form that was sent: those chosen just now, or else those that its draft has kept. */
record ChosenFiles(List<MultipartFile> uploaded, List<ChosenFile> kept) {
    static ChosenFiles in(HttpServletRequest request, Drafts drafts) {
        MultipartRequest multipart = WebUtils.getNativeRequest(request, MultipartRequest.class);
        List<MultipartFile> uploaded = multipart == null
                ? List.of()
                : multipart.getFiles("file").stream()
                        .filter(file -> !file.isEmpty()
                                || !Objects.toString(file.getOriginalFilename(), "")
                                        .isEmpty())
                        .toList();
        InvalidInput.unless(uploaded.size() <= 10, "Choose one file, or for a peer one for each role.");
        String draft = Browser.field(request, "kept");
        return new ChosenFiles(
                uploaded,
                !uploaded.isEmpty() || draft.isEmpty()
                        ? List.of()
                        : drafts.find(draft).map(Draft::files).orElse(List.of(new ChosenFile("your file", null))));
    }

    boolean isEmpty() {
        return uploaded.isEmpty() && kept.isEmpty();
    }

    List<ByteSource> sources() {
        return uploaded.isEmpty()
                ? kept.stream().map(ChosenFile::source).toList()
                : uploaded.stream()
                        .map(file -> new ByteSource(file.getSize(), file::getInputStream))
                        .toList();
    }

    List<ChosenFile> toKeep() {
        boolean fit = uploaded.stream().mapToLong(MultipartFile::getSize).sum() <= ChosenFile.MOST_BYTES;
        return uploaded.isEmpty()
                ? kept
                : uploaded.stream().map(file -> ChosenFile.of(file, fit)).toList();
    }
}
