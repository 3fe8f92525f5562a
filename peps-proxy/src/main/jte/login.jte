@param org.ciconia.web.login.LoginStore.Login<?> login
<input type="hidden" name="login" value="${login.handle()}">
<%-- It tells a second click from the same answer given anew after Back, which must send a new request. --%>
<input type="hidden" name="step" value="${login.version()}">
