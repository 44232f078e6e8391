package io.sluice.monitor;

import static io.sluice.monitor.Instance.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.remote.RemoteWebDriver;
import org.openqa.selenium.remote.service.DriverCommandExecutor;

/** An operator's way from the status page to the button. Screenshots go to target/screenshots. */
class BrowserTest {
  private static Optional<File> onPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .map(folder -> new File(folder, program))
        .filter(File::canExecute)
        .findFirst();
  }

  @Test
  void anOperatorSeesWhatWasRefusedReplaysItAndFindsTheRoutes(@TempDir Path folder)
      throws Exception {
    assumeTrue(
        onPath("chromium").isPresent() && onPath("chromedriver").isPresent(),
        "Skipped: chromium and chromedriver are not on the PATH");
    try (Instance sluice =
        Instance.start(folder, "feeds: { sales: { from: sales, table: ops.sales } }")) {
      Instance.sql("CREATE TABLE ops.sales (id INT, note VARCHAR(5))");
      sluice.drop("sales", "<img src=x>.csv", "id,note\n1,<b>long</b>\n");
      RemoteWebDriver browser = open();
      try {
        sluice.await("sales", "DeadLetters", 1);
        URI home = sluice.monitor().address();
        browser.get(
            "http://sluice:" + sluice.monitor().login().password() + "@" + home.getAuthority());
        browser.get(home.toString());
        assertThat(browser.findElement(By.id("attention")).getText())
            .contains("refused", "<img src=x>.csv, line 2, column note", "<b>long</b>");
        assertThat(browser.executeScript("return document.images.length")).isEqualTo(0L);
        shoot(browser, "status");

        Instance.sql("ALTER TABLE ops.sales ALTER COLUMN note TYPE VARCHAR(50)");
        browser.findElement(By.linkText("replayAll")).click();
        By replayAll = By.cssSelector("section[id='operation-execute-replayAll()']:not([hidden])");
        browser
            .findElement(replayAll)
            .findElement(By.xpath(".//button[contains(., 'Execute')]"))
            .click();
        eventually(() ->
            assertThat(browser.findElement(By.id("operation-result-replayAll()")).getText())
                .contains("<img src=x>.csv waits for its next attempt"));
        shoot(browser, "operations");
        sluice.await("sales", "RowsLoaded", 1L);

        browser.findElement(By.linkText("Camel")).click();
        browser.findElement(By.xpath("//button[text()='stage']")).click();
        browser.findElement(By.linkText("Route Diagram")).click();
        eventually(() ->
            assertThat(browser.findElement(By.className("react-flow")).getText())
                .contains("Split", "To direct:upload", "Bean parts"));
        shoot(browser, "diagram");
        assertThat(browser.findElement(By.tagName("main")).getText())
            .contains("Properties")
            .doesNotContain("\nSource\n");
        assertThat(browser.manage().logs().get("browser").getAll())
            .noneMatch(line -> line.getMessage().contains("Content Security Policy"));
      } finally {
        shoot(browser, "last");
        browser.quit();
      }
    }
  }

  private static RemoteWebDriver open() {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(onPath("chromium").orElseThrow())
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--window-size=1280,900",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    // ChromeDriver's own class needs Selenium Manager, which downloads browsers.
    RemoteWebDriver browser =
        new RemoteWebDriver(
            new DriverCommandExecutor(
                new ChromeDriverService.Builder()
                    .usingDriverExecutable(onPath("chromedriver").orElseThrow())
                    .build()),
            options);
    browser.manage().timeouts().implicitlyWait(Duration.ofSeconds(60));
    return browser;
  }

  private static void shoot(RemoteWebDriver browser, String name) throws IOException {
    Files.write(
        Files.createDirectories(Path.of("target/screenshots")).resolve(name + ".png"),
        browser.getScreenshotAs(OutputType.BYTES));
  }
}
